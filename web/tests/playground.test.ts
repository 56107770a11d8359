// Drives the playground as a user does. The screenshots go to web/build/screenshots.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after, afterEach, test, type TestContext } from 'node:test';
import { bakeSet, init, mannequinModel } from 'amble';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { launch, serve } from './browser.js';
import { dataFile, ROOT } from './support.js';

const [WIDTH, HEIGHT] = [1000, 640];
/** Of the view, beside the panel. */
const MIDDLE = (WIDTH - 300) / 2;
/** Set it to 1 for screenshots that are sharp. */
const deviceScaleFactor = Number(process.env.AMBLE_PIXELS ?? 0.5);
const server = await serve(`${ROOT}web/build/playground`);
const browser = await launch();
const complaints: string[] = [];

async function open(options: BrowserContextOptions): Promise<Page> {
  const opened = await browser.newPage({ ...options, deviceScaleFactor });
  opened.setDefaultTimeout(Number(process.env.AMBLE_PATIENCE ?? 90) * 1000);
  opened.on('pageerror', (error) => complaints.push(error.stack ?? error.message));
  opened.on(
    'request',
    (request) => /^(blob:|data:|http:\/\/localhost:)/.test(request.url()) || complaints.push(request.url()),
  );
  opened.on(
    'console',
    (message) => message.text().includes('WebGLProgram') && complaints.push(message.text()),
  );
  // Without a graphics card a frame is slow, so each is told that it took as long as the game allows.
  await opened.addInitScript(() => {
    const request = requestAnimationFrame.bind(window);
    let now = performance.now();
    window.requestAnimationFrame = (draw) =>
      request(() => {
        draw((now += 250));
      });
  });
  await opened.goto(server.url);
  await opened.locator('#state', { hasText: 'idle' }).waitFor();
  return opened;
}

let page = await open({ viewport: { width: WIDTH, height: HEIGHT } });

afterEach(() => {
  assert.deepEqual([...new Set(complaints.splice(0))], []);
});
after(() => Promise.all([browser.close(), server.close()]));

const shoot = (name: string): Promise<Buffer> =>
  page.screenshot({ path: `${ROOT}web/build/screenshots/${name}.png` });
const shows = (id: string, text: RegExp | string): Promise<void> =>
  page.locator(`#${id}`, { hasText: text }).waitFor({ state: 'attached' });

async function passes(axis: 'x' | 'y' | 'z', metres: number): Promise<void> {
  await page.waitForFunction(
    ([key, goal]) => Number(document.getElementById('readout')?.dataset[key]) / goal > 1,
    [axis, metres] as const,
  );
}

async function reset(): Promise<void> {
  for (const key of ['KeyW', 'KeyD']) {
    await page.keyboard.up(key);
  }
  await page.keyboard.press('KeyR');
  // A key is obeyed in the next frame, which can be seconds away after the crowd.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator('#readout[data-x$="0.00"][data-z$="0.00"]').waitFor();
  await shows('state', 'idle');
}

async function drop(...files: (string | [name: string, bytes: Uint8Array | string])[]): Promise<string> {
  const given = files.map((file) =>
    typeof file === 'string' ? ([basename(file), readFileSync(file)] as const) : file,
  );
  await page.evaluate(
    (encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name = '', text = ''] of encoded) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name),
        );
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    given.map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]),
  );
  const name = given[0]?.[0] ?? '';
  await page.waitForFunction(
    (start) => document.getElementById('message')?.textContent.startsWith(start),
    name,
  );
  return (await page.locator('#message').textContent()) ?? '';
}

test('keys walk it up the stairs', async () => {
  await shoot('start');
  await page.getByRole('button', { name: 'proud' }).click();
  await page.getByRole('button', { name: 'feet' }).click();
  await page.keyboard.down('KeyW');
  await passes('y', 0.3);
  await shoot('walk');
  await page.keyboard.up('KeyW');
  await page.getByRole('button', { name: 'neutral' }).click();
  await shows('events', 'step left');
});

test('a click on the ground sends it there', async () => {
  await reset();
  await page.mouse.click(MIDDLE - 230, HEIGHT / 2 + 170);
  await shows('state', /start|move/);
  await shoot('go-to');
  await shows('events', 'arrived walk');
  await passes('x', 0.5);
});

test('a click on it floors it, and it gets up', async () => {
  await reset();
  await page.mouse.click(MIDDLE, HEIGHT / 2 - 20);
  await shows('events', 'fell');
  await shoot('fallen');
  await shows('state', 'get up');
  await shoot('getting-up');
  await shows('events', 'recovered');
});

test('it walks to the bike, rides, kicks and is thrown', async () => {
  await reset();
  await page.getByRole('button', { name: 'Ride' }).click();
  await shows('events', 'done get-on');
  await shoot('seated');
  await page.keyboard.press('KeyF');
  await shows('events', 'done kick');
  await page.keyboard.down('KeyW');
  await passes('x', -14);
  await page.keyboard.down('KeyD');
  await passes('z', -8);
  await shoot('ride');
  await page.keyboard.press('KeyB');
  await shows('state', 'down');
});

test('a gamepad moves it', async () => {
  await reset();
  await page.evaluate(
    () => (navigator.getGamepads = () => [{ axes: [0, 1, 0, 0], buttons: [] } as unknown as Gamepad]),
  );
  await passes('z', -1);
  await page.evaluate(() => (navigator.getGamepads = () => []));
});

test('the crowd says what it costs', async () => {
  await reset();
  await page.locator('#crowd').fill('100');
  await shows('cost', /[1-9][\d.]* µs each/);
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, 2200);
  await page.waitForTimeout(1500);
  await shoot('crowd');
  await page.locator('#crowd').fill('0');
});

test('a clip named like markup stays text', async () => {
  await reset();
  await init();
  const name = '<img src=x onerror="document.title=1">';
  const model = mannequinModel();
  const joint = model.skeleton.names.indexOf('head');
  const values = [0, 0, 0, 1, 0.3, 0, 0, 0.954, 0, 0, 0, 1];
  const clip = {
    name,
    seconds: 60,
    tracks: [{ joint, channel: 'rotation' as const, times: [0, 30, 60], values }],
  };
  const message = await drop(['<b>nod.amble', await bakeSet([{ rig: { model }, clip, kind: 'act' }])]);
  assert.equal(message, `<b>nod.amble: Playing its clip “${name}”.`);
  await shows('clip', name);
  await shows('clips', name);
  await shows('events', `started ${name}`);
  await shoot('markup');
  assert.equal(await page.locator('img, #message b, option b').count(), 0);
});

test('a file that cannot be played says why', async () => {
  assert.match(await drop(['notes.txt', 'a shopping list']), /is not GLB, glTF, VRM, FBX, BVH or \.amble/);
  assert.match(
    await drop(['cut.amble', (await bakeSet([], { starter: true })).subarray(0, 999)]),
    /cannot be played.*cut/,
  );
  const far = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'parts/far.bin', byteLength: 36 }],
  };
  assert.match(await drop(['lone.gltf', JSON.stringify(far)]), /needs far\.bin/);
  assert.match(
    await drop(['whole.gltf', JSON.stringify(far)], ['far.bin', new Uint8Array(36)]),
    /has no skeleton/,
  );
  await shoot('refused');
});

const files: [string, RegExp][] = [
  ['accad/Male1_B3_Walk.bvh', /Playing its clip “Male1_B3_Walk”/],
  ['o3de/Walk1.fbx', /Playing its/],
  ['awkward/Fox.glb', /A creature .* Playing its 3 clips/],
  ['awkward/cryptovoxels.vrm', /A person/],
  ['mesh2motion/human-female.glb', /A person 1\.\d\d m tall/],
];
for (const [name, message] of files) {
  test(`${name} is dropped, and plays`, async (context: TestContext) => {
    const path = dataFile(context, name);
    if (path) {
      await reset();
      assert.match(await drop(path), message);
      await page.keyboard.down('KeyD');
      await passes('x', -1);
      await shoot(basename(name));
      await page.keyboard.up('KeyD');
    }
  });
}

test('on a phone, a touch stick moves it', async () => {
  await page.close();
  page = await open({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  const { x, y, width } = (await page.locator('#stick').boundingBox()) ?? assert.fail('There is no stick.');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width / 2, y: y + 30 }],
  });
  await passes('z', 1);
  await shoot('phone');
});
