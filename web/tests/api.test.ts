import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as amble from 'amble';
import { Machine, MotionSet, Poses, Rig, World } from 'amble';
import { assertNear, floor, nativeHash, play, refusal, ROOT, TICK } from './support.js';

assert.throws(() => new World(), refusal('order', /await init/));
await amble.init();
const set = MotionSet.starterSync();
const rig = Rig.mannequin();
const AHEAD = { x: 0, y: 0, z: 1.4 };

test('it gives the native hash', () => {
  assert.equal(amble.selfCheck(), nativeHash());
  assert.equal(
    amble.version(),
    (JSON.parse(readFileSync(`${ROOT}web/package.json`, 'utf8')) as { version: string }).version,
  );
});

test('every call of the headers is made by the package, but for those that JavaScript has no use for', () => {
  const read = (folder: string, names: RegExp): string =>
    readdirSync(ROOT + folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => names.test(name))
      .map((name) => readFileSync(`${ROOT}${folder}/${name}`, 'utf8'))
      .join();
  const declared = read('web/src/generated', /^exports/).match(/amble_\w+/g) ?? [];
  const called = new Set(read('web/src', /\.ts$/).match(/(?<=wasm\.)amble_\w+/g));
  const unneeded = /_(name|retain)$|simd_available|physics_defaults|seat_defaults/;
  assert(declared.length > 150);
  assert.deepEqual(
    declared.filter((name) => !called.has(name) && !unneeded.test(name)),
    [],
  );
});

test('a character walks, steps and is posed', () => {
  const world = new World();
  const hero = world.spawn({ rig, set, position: { x: 5, y: 0, z: 0 } });
  hero.move(AHEAD);
  const steps = play(world, 4).filter(({ kind }) => kind === 'step');
  assert(steps.length >= 6 && steps.every(({ character }) => world.character(character) === hero));
  assertNear(hero.getMotion().speed, 1.4, 0.15);
  assertNear(hero.getPlacement().position.x, 5, 0.1);
  const pose = hero.pose();
  assert.equal(pose.length, 10 * rig.jointCount);
  const matrices = amble.skeletonMatrices(rig.getInfo().skeleton, pose);
  hero.poseMatrices().forEach((value, i) => {
    assertNear(matrices[i], value, 1e-5);
  });
  assert.equal(hero.pose(), pose);
  const [wrist] = hero.getProps([{ on: 'role', index: 'leftHand' }]);
  assertNear(wrist?.position.z, hero.getSegments().leftHand.from.z, 1e-4);
  assertNear(hero.getPath([1])[0]?.position.z, hero.getMotion().position.z + 1.4, 0.2);
});

test('many are posed by one call, as each is alone', () => {
  const world = new World();
  const crowd = [0, 1, 2].map((x) => world.spawn({ rig, set, position: { x, y: 0, z: 0 } }));
  crowd[1]?.move(AHEAD);
  play(world, 1);
  for (const layout of ['joints', 'matrices'] as const) {
    const poses = new Poses(crowd, layout);
    const values = poses.update({ between: 0.5 }).slice();
    crowd.forEach((each, i) => {
      const alone = each[layout === 'joints' ? 'pose' : 'poseMatrices']({ between: 0.5 });
      assert.deepEqual(values.slice(poses.starts[i], poses.starts[i + 1]), alone);
      assert.deepEqual(poses.getPlacement(i), each.getPlacement({ between: 0.5 }));
    });
  }
});

test('what Amble refuses is an exception with its status and its sentence', () => {
  const world = new World({ capacity: 1 });
  const hero = world.spawn({ rig, set });
  assert.throws(() => world.spawn({ rig }), refusal('limit'));
  assert.throws(() => {
    hero.move({ x: NaN, y: 0, z: 0 });
  }, refusal('notFinite'));
  assert.throws(
    () => {
      hero.act({ clip: 'tumbel' });
    },
    refusal('notFound', /tumble/),
  );
  assert.throws(() => set.findClip('tumbel'), refusal('notFound', /tumble/));
  assert.throws(() => MotionSet.loadSync(new Uint8Array(100)), refusal('format'));
  hero.despawn();
  assert.throws(() => hero.pose(), refusal('staleId'));
  assert.equal(world.character(hero.id), null);
  world.dispose();
  world.dispose();
  assert.throws(
    () => {
      world.step(TICK);
    },
    refusal('staleId', /World was disposed/),
  );
});

test('an argument of the wrong shape is a TypeError that names it', () => {
  const world = new World();
  const hero = world.spawn({ rig, set });
  const wrongs: [() => unknown, RegExp][] = [
    [() => world.spawn({} as never), /needs `rig`/],
    [() => world.spawn({ rig, set: Promise.resolve(set) as never }), /await it/],
    [() => world.spawn({ rig: set as never }), /A Rig is needed/],
    [
      () => {
        hero.goTo(AHEAD, { speed: 1 } as never);
      },
      /no `speed`.*pace/,
    ],
    [
      () => {
        hero.move([0, 0, 1] as never);
      },
      /`x` must be a number/,
    ],
    [
      () => {
        hero.moveStick(AHEAD, 'jog' as never);
      },
      /'walk', 'run'/,
    ],
    [
      () => Rig.create({ model: { skeleton: { parents: [-1, 0], rest: [0] } } }),
      /`rest` must have 20 numbers/,
    ],
  ];
  for (const [wrong, message] of wrongs) {
    assert.throws(wrong, { name: 'TypeError', message });
  }
});

test('tuning changes what is given and keeps the rest', () => {
  const hero = new World().spawn({ rig, tuning: { leash: 0.5 } });
  hero.tune({ walker: { solid: true } });
  const { leash, walker } = hero.getTuning();
  assert.deepEqual([leash, walker.solid, walker.on], [0.5, true, true]);
});

test('a world is rolled back, and a replica follows its original', () => {
  const [world, client] = [new World(), new World()];
  const hero = world.spawn({ rig, set });
  const replica = client.spawnReplica({ rig, set }, 0);
  hero.move(AHEAD);
  play(world, 1);
  const [saved, alone] = [world.snapshot(), hero.snapshotCharacter()];
  play(world, 1);
  const hash = world.hash();
  hero.despawn();
  world.restore(saved);
  play(world, 1, () => {
    replica.readRecord(hero.writeRecord());
    client.step(TICK);
  });
  assert.equal(world.hash(), hash);
  assertNear(replica.getMotion().position.z, hero.getMotion().position.z, 0.05);
  hero.restoreCharacter(alone);
  assert(hero.getMotion().position.z < 1.4);
});

test('a level and a set that are disposed last while a world uses them', () => {
  const [level, own] = [floor(), MotionSet.starterSync()];
  assertNear(level.sweepSphere({ x: 0, y: 2, z: 0 }, 1, { x: 0, y: -2, z: 0 })?.share, 0.5, 0.01);
  const world = new World({ physics: level });
  const hero = world.spawn({ rig, set: own });
  level.dispose();
  own.dispose();
  MotionSet.starterSync().dispose();
  hero.strike({ strength: 'big' });
  assert(play(world, 4).some(({ kind }) => kind === 'fell'));
  hero.recover('getUp');
  assert(play(world, 6).some(({ kind }) => kind === 'recovered'));
});

test("the game's own queries hold it up, and what they throw reaches the caller", () => {
  const level = floor();
  let broken = false;
  const world = new World({
    physics: {
      castRay(from, travel) {
        assert(!broken, 'my physics broke');
        return level.castRay(
          { ...from, y: from.y - 0.1 * from.z },
          { ...travel, y: travel.y - 0.1 * travel.z },
        );
      },
    },
  });
  const hero = world.spawn({ rig, set });
  hero.move(AHEAD);
  play(world, 3);
  assertNear(hero.getMotion().position.y, 0.1 * hero.getMotion().position.z, 0.03);
  broken = true;
  assert.throws(() => play(world, 1), /my physics broke/);
  broken = false;
  assert(play(world, 2).some(({ kind }) => kind === 'step'));
});

test("a ragdoll lives in the game's own physics", () => {
  const said = new Set<string>();
  let parts: amble.PartState[] = [];
  const ragdoll: amble.PhysicsRagdoll = {
    put: (_, given, mode) => {
      parts = given;
      said.add(mode);
    },
    drive: (muscles) => said.add(`${muscles.length} muscles`),
    read: () => parts.map((part) => ({ ...part, centre: { ...part.centre, x: part.centre.x + 0.3 } })),
    remove: () => said.add('removed'),
  };
  const level = floor();
  const world = new World({ physics: { castRay: level.castRay.bind(level), addRagdoll: () => ragdoll } });
  const hero = world.spawn({ rig, set });
  hero.fall();
  play(world, 0.1);
  assert(hero.getSegments().torso.from.x > 0.2);
  hero.despawn();
  assert.deepEqual([...said], ['loose', '18 muscles', 'removed']);
});

test('a free ragdoll falls, is pushed and poses a rig', () => {
  const world = new World({ physics: floor() });
  const plan = { parts: [{ rigJoint: rig.getInfo().skeleton.names.indexOf('hips') }] };
  const ball = world.addRagdoll({ plan, origin: { x: 0, y: 1, z: 0 } });
  ball.drive(null);
  play(world, 2);
  const parts = ball.getParts();
  assertNear(parts.origin.y + (parts.parts[0]?.centre.y ?? 0), 0.05, 0.01);
  const placement = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 }, scale: 1 };
  assert(amble.partsToPose(plan, rig, parts, rig.getInfo().skeleton.rest, placement).position.y < -0.5);
  ball.remove();
  assert.throws(() => {
    ball.push(0, AHEAD, AHEAD);
  }, refusal('staleId'));
});

test('a rider sits on the bike, and keeps out of it', () => {
  const world = new World();
  const rider = world.spawn({ rig, set });
  const machine = Machine.load(Machine.sportBike().getInfo().bytes);
  const seat = amble.sportBikeSeat(0, 0);
  rider.getOn(seat, { ...amble.sportBikeRiding(), machine, seconds: 0 });
  play(world, 1);
  const { seated, leastGap } = rider.getRiding();
  assert(seated === 1 && leastGap > 0 && leastGap < 0.2);
  assertNear(machine.getGap(seat.saddle.point, 0), 0, 0.03);
});

test('a clip is posed alone, warped and measured', () => {
  const clip = set.findClip('tumble');
  const [start, middle] = [0, 0.8].map((seconds) => rig.getClipSegments({ set, clip, seconds }).head.to.y);
  assert((start ?? 0) > (middle ?? 0) + 0.3);
  const walk = Array.from({ length: set.getInfo().clipCount }, (_, i) => set.getClip(i)).findIndex(
    ({ kind }) => kind === 'gait',
  );
  assert(set.getLandings(walk, 'left').length > 0);
  const pose = rig.poseClip({ set, clip: walk });
  const warped = pose.slice();
  rig.warp({ performed: AHEAD, velocity: { x: 1, y: 0, z: 1 } }, warped);
  assert.notDeepEqual(warped, pose);
  const { skeleton, meshes } = amble.mannequinModel();
  const rest = amble.clipSample({ seconds: 1, tracks: [] }, skeleton, 0);
  const [mesh] = meshes;
  assert(mesh);
  amble.skinningMatrices(mesh, amble.skeletonMatrices(skeleton, rest)).forEach((value, i) => {
    assertNear(value, Number((i % 16) % 5 === 0), 1e-5);
  });
});
