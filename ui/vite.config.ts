import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  // The oldest web views that the app's bundles allow.
  build: { target: ['safari16.4', 'chrome111'], modulePreload: false, reportCompressedSize: false },
});
