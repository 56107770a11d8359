// What the manual's fragments take a game to have. See scripts/test-web.sh.
import type { SkinnedCharacter } from 'amble/three';
import type { Camera, Object3D, Scene, Timer, WebGLRenderer } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

declare global {
  const gltf: GLTF, ground: Object3D, hero: SkinnedCharacter;
  const scene: Scene, camera: Camera, renderer: WebGLRenderer, timer: Timer;
}
