import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

// scripts/web.sh puts the everyday set here, if it has been baked.
const publicDir = fileURLToPath(new URL('../build/public', import.meta.url));

export default defineConfig({
  publicDir,
  base: './',
  define: {
    EVERYDAY_SET: JSON.stringify(existsSync(`${publicDir}/everyday.amble`) ? 'everyday.amble' : null),
  },
  build: { outDir: '../build/playground', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  worker: { format: 'es' },
  preview: { host: 'localhost' },
});
