import js from '@eslint/js';
import globals from 'globals';

// Functions that are given to `executeScript` run in the page, so both sets of globals apply.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser } } }];
