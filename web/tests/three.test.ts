import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bakeSet, clipSample, init, mannequinModel, MotionSet, World } from 'amble';
import { jointsOf, levelOf, modelOf, objectOf, SkinnedCharacter, sourcesOf, trianglesOf } from 'amble/three';
import * as THREE from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { assertNear, dataFile, play, TICK } from './support.js';

await init();
const set = MotionSet.starterSync();

const box = (x: number, y: number, z: number): THREE.Mesh => new THREE.Mesh(new THREE.BoxGeometry(x, y, z));

test('a figure in centimetres is drawn where Amble has it, from where it was put', () => {
  const figure = objectOf(mannequinModel());
  figure.position.set(3, 0, 0);
  figure.rotation.y = 1;
  figure.scale.setScalar(100);
  const scene = new THREE.Scene().add(figure);
  const world = new World();
  const hero = new SkinnedCharacter(world, figure.getObjectByProperty('isSkinnedMesh', true) ?? scene, {
    set,
  });
  assertNear(hero.character.getMotion().facing, 1, 1e-6);
  hero.character.move({ x: 0, y: 0, z: 1.4 });
  play(world, 3);
  hero.update();
  const wrist = scene.getObjectByName('leftHand')?.getWorldPosition(new THREE.Vector3());
  assertNear(wrist?.distanceTo(hero.character.getSegments().leftHand.from), 0, 1e-3);
  const bounds = new THREE.Box3().setFromObject((scene.updateMatrixWorld(), hero), true);
  assertNear(bounds.min.y, 0, 0.02);
  assertNear(bounds.max.y, 1.74, 0.08);
  assertNear(bounds.getCenter(new THREE.Vector3()).x, 3, 0.4);
  hero.despawn();
  assert.equal(scene.children.length, 0);
});

test('a level has nested, scaled and instanced meshes where they are drawn, and a platform moves', () => {
  const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 1, 1), undefined, 2);
  posts.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 1, 0));
  const yard = new THREE.Group().add(posts);
  yard.position.z = 10;
  yard.rotation.y = Math.PI;
  yard.scale.setScalar(2);
  const level = levelOf(yard);
  const heightAt = (x: number, z: number): number =>
    10 - 10 * (level.castRay({ x, y: 10, z }, { x: 0, y: -10, z: 0 })?.share ?? 1);
  assertNear(heightAt(0, 10), 1, 1e-4);
  assertNear(heightAt(-8, 10), 3, 1e-4);
  const raft = box(4, 1, 4);
  raft.position.set(20, 0, 0);
  const solid = level.add(trianglesOf(raft));
  const world = new World({ physics: level });
  const { character } = new SkinnedCharacter(world, objectOf(mannequinModel()), {
    set,
    position: { x: 20, y: 0.5, z: 0 },
  });
  play(world, 2, () => {
    solid.move(raft.translateZ(TICK).position, raft.quaternion, TICK);
  });
  assertNear(character.getMotion().position.z, 2, 0.05);
  solid.remove();
  assert.equal(heightAt(20, 2), 0);
});

test("a clip is read as three.js's mixer plays it", () => {
  const figure = objectOf(mannequinModel());
  const clip = new THREE.AnimationClip('nod', 1, [
    new THREE.QuaternionKeyframeTrack('head.quaternion', [0, 1], [0, 0, 0, 1, 0.6, 0, 0, 0.8]),
    new THREE.VectorKeyframeTrack(
      '.bones[hips].position',
      [0, 0.2, 1],
      [0, 1, 0, 0, 2, 0, 0, 3, 0],
      THREE.InterpolateDiscrete,
    ),
    new THREE.NumberKeyframeTrack('head.material.opacity', [0], [1]),
  ]);
  const { skeleton, clips: [read] = [] } = modelOf(figure, [clip]);
  assert(read);
  const pose = clipSample(read, skeleton, 0.3);
  const at = (name: string): number => 10 * jointsOf(figure).findIndex((joint) => joint.name === name);
  assertNear(pose[at('head') + 3], Math.sin(0.3 * Math.asin(0.6)), 2e-3);
  assert.equal(pose[at('hips') + 1], 2);
});

test('a take from BVHLoader is baked in memory, and walks a character', async (context) => {
  const path = dataFile(context, 'accad/Male1_B3_Walk.bvh');
  if (path) {
    const own = await MotionSet.load(
      await bakeSet(sourcesOf(new BVHLoader().parse(readFileSync(path, 'utf8')))),
    );
    assertNear(own.getClip(0).speed, 1.2, 0.4);
    const world = new World();
    const { character } = new SkinnedCharacter(world, objectOf(mannequinModel()), { set, ownSet: own });
    character.move({ x: 0, y: 0, z: 1.2 });
    play(world, 4);
    assert.match(character.getMotion().clip, /animation/);
  }
});
