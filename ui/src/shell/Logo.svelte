<!-- @component Vouch's mark, as on its icon. -->
<script lang="ts">
  const { size }: { size: number } = $props();
</script>

<svg viewBox="32 32 448 448" width={size} height={size} fill="none" stroke-linecap="round" aria-hidden="true">
  <rect x="32" y="32" width="448" height="448" rx="100" fill="#178a7a" />
  <path d="M150 208l78 88 136-170" stroke="#fff" stroke-width="54" stroke-linejoin="round" />
  <path d="M136 364h240M136 404h240" stroke="#9fe6d6" stroke-width="20" />
</svg>
