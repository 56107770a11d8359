import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Bake, bakeMachine, bakeSet, init, Machine, MotionSet, Rig, sportBikeModel, World } from 'amble';
import { BUILD, needFile, play, refusal } from './support.js';

await init();
const rig = Rig.mannequin();

function hashOfWalk(set: MotionSet): bigint {
  const world = new World();
  world.spawn({ rig, set }).move({ x: 1, y: 0, z: 2 });
  play(world, 3);
  const hash = world.hash();
  world.dispose();
  return hash;
}

test('a worker bakes the bytes that this thread does, and says how far it is', async () => {
  const shares: number[] = [];
  const bytes = await bakeSet([], { starter: true, onProgress: (_, done) => shares.push(done) });
  const bake = new Bake();
  bake.addStarterSet();
  assert.deepEqual(bytes, bake.finish().bytes);
  assert(shares.length > 2 && shares.every((done, i) => done >= (shares[i - 1] ?? 0)));
  assert.equal(hashOfWalk(await MotionSet.load(bytes)), hashOfWalk(MotionSet.starterSync()));
  const model = sportBikeModel();
  assert.equal(
    Machine.load(await bakeMachine({ model })).getInfo().id,
    Machine.create({ model }).getInfo().id,
  );
});

test('a bake stops when it is told to, and fails with its sentence', async () => {
  const stop = new AbortController();
  await assert.rejects(
    bakeSet([], { starter: true, signal: stop.signal, onProgress: stop.abort.bind(stop, 'enough') }),
    /enough/,
  );
  await assert.rejects(bakeSet([], { fill: false }), { name: 'AmbleError', message: /nothing to bake/ });
  const bake = new Bake({ onProgress: () => assert.fail('stop here') });
  bake.addStarterSet();
  assert.throws(() => bake.finish(), /stop here/);
});

test('a set that is damaged or missing is refused', async () => {
  await assert.rejects(MotionSet.load(new Uint8Array(3)), refusal('format'));
  await assert.rejects(MotionSet.load('no such.amble'), refusal('file', /no such\.amble/));
});

test('a set loads while the world steps, takes over by a blend, and plays as one loaded here', async (context) => {
  const path = needFile(context, `${BUILD}/sets/everyday.amble`);
  if (!path) {
    return;
  }
  const world = new World();
  const hero = world.spawn({ rig, set: MotionSet.starterSync() });
  hero.move({ x: 0, y: 0, z: 1.3 });
  let frames = 0;
  const timer = setInterval(() => (frames += play(world, 0.05).length + 1), 1);
  const set = await MotionSet.load(path);
  clearInterval(timer);
  assert(frames > 5);
  const before = hero.getSegments({ inWorld: false });
  hero.giveSets(set);
  assert(play(world, 1 / 60).some(({ kind }) => kind === 'ready'));
  assert(Math.abs(hero.getSegments({ inWorld: false }).leftHand.to.z - before.leftHand.to.z) < 0.04);
  assert.equal(hashOfWalk(set), hashOfWalk(MotionSet.loadSync(readFileSync(path))));
  world.dispose();
  set.dispose();
  assert.equal(hashOfWalk(await MotionSet.load(path)), hashOfWalk(MotionSet.loadSync(readFileSync(path))));
});
