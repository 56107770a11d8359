// The packed package, installed in an empty folder, as node and a bundler meet it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { launch, serve } from './browser.js';
import { nativeHash, ROOT } from './support.js';

const GAME = `
import { init, MotionSet, Rig, selfCheck, World } from 'amble';
await init();
const world = new World();
const hero = world.spawn({ rig: Rig.mannequin(), set: await MotionSet.starter() });
hero.move({ x: 0, y: 0, z: 1.4 });
for (let frame = 0; frame < 240; frame++) world.step(1 / 60);
console.log(Math.round(hero.getMotion().position.z) + ' m, ' + selfCheck());
`;
const expected = `5 m, ${nativeHash()}`;

const folder = mkdtempSync(join(tmpdir(), 'amble package '));
const run = (command: string, ...rest: string[]): string =>
  execFileSync(command, rest, { cwd: folder, encoding: 'utf8' }).trim();
after(() => {
  rmSync(folder, { recursive: true });
});

writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
run(
  'npm',
  'install',
  '--offline',
  '--no-audit',
  '--no-fund',
  run('npm', 'pack', '--loglevel=error', `${ROOT}web`),
);
writeFileSync(join(folder, 'game.ts'), GAME);

test('its types hold, and it runs in node', () => {
  run('node', `${ROOT}web/node_modules/typescript/bin/tsc`, '--strict', '--module', 'nodenext', 'game.ts');
  assert.equal(run('node', 'game.js'), expected);
});

test('bundled, it gives the native hash in Chromium', async () => {
  writeFileSync(
    join(folder, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="game.ts"></script>',
  );
  await build({ root: folder, configFile: false, logLevel: 'warn' });
  const [server, browser] = [await serve(join(folder, 'dist')), await launch()];
  try {
    const page = await browser.newPage();
    const [message] = await Promise.all([
      page.waitForEvent('console', { timeout: 120_000 }),
      page.goto(server.url),
    ]);
    assert.equal(message.text(), expected);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});
