// Headless Chromium, and a server on localhost for a built page.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { preview } from 'vite';

export function launch(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, 'chromium')).find(existsSync);
  assert(executablePath, 'There is no chromium on PATH. Set CHROMIUM to its path.');
  const quiet = [
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return chromium.launch({
    executablePath,
    args: [...quiet, '--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
}

export async function serve(folder: string): Promise<{ url: string; close: () => Promise<void> }> {
  const server = await preview({
    configFile: false,
    root: folder,
    build: { outDir: '.' },
    preview: { host: 'localhost', port: 0 },
    logLevel: 'error',
  });
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}
