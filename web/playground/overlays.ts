// What Amble knows of the hero, drawn over it.
import type { AmbleEvent, Character, Point } from 'amble';
import * as THREE from 'three';
import { addChips, element, inWords } from './page.js';

const NAMES = ['path', 'feet', 'skeleton', 'events'] as const;
const AHEAD = Array.from({ length: 11 }, (_, i) => i / 10);
const MOST_MARKS = 96;
const [GREEN, BLUE, PINK, INK, ORANGE] = [0x17915a, 0x2176e0, 0xe0478c, 0x1d2530, 0xc2481f];

export class Overlays extends THREE.InstancedMesh {
  readonly #shown = new Set<(typeof NAMES)[number]>(['path']);
  readonly #holder = new THREE.Object3D();

  constructor() {
    const rod = new THREE.CylinderGeometry(1, 1, 1, 6).translate(0, 0.5, 0).rotateX(Math.PI / 2);
    super(
      rod,
      new THREE.MeshBasicMaterial({ depthTest: false, transparent: true, opacity: 0.85 }),
      MOST_MARKS,
    );
    this.frustumCulled = false;
    this.setColorAt(0, new THREE.Color());
    addChips(
      'overlays',
      NAMES,
      [...this.#shown],
      (name, on) => {
        this.#shown[on ? 'add' : 'delete'](name);
        element('events').hidden = !this.#shown.has('events');
      },
      true,
    );
  }

  hear({ kind, name, reason }: AmbleEvent): void {
    const line = document.createElement('li');
    line.textContent = `${kind} ${name}${reason === 'none' ? '' : ` (${inWords(reason)})`}`;
    element('events').prepend(line);
    element('events').children[12]?.remove();
  }

  #rod(from: Point, to: Point, radius: number, color: number): void {
    this.#holder.position.copy(from);
    this.#holder.lookAt(to.x, to.y, to.z);
    this.#holder.scale.set(radius, radius, this.#holder.position.distanceTo(to));
    this.#holder.updateMatrix();
    this.setMatrixAt(this.count, this.#holder.matrix);
    this.setColorAt(this.count++, new THREE.Color(color));
  }

  #ring(middle: Point): void {
    const at = (i: number): Point =>
      new THREE.Vector3().setFromCylindricalCoords(0.22, (i * Math.PI) / 10, 0).add(middle);
    for (let i = 0; i < 20; i++) {
      this.#rod(at(i), at(i + 1), 0.012, ORANGE);
    }
  }

  draw(character: Character, isHumanoid: boolean, between: number): void {
    this.count = 0;
    const { feet, state } = character.getMotion();
    const going = character.getGoing();
    if (going.stage !== 'none') {
      this.#ring(going.spot);
    }
    if (this.#shown.has('path') && !['seated', 'down', 'getUp'].includes(state)) {
      character.getPath(AHEAD).forEach(({ position }, i, path) => {
        this.#rod(path[i - 1]?.position ?? position, position, 0.011, GREEN);
      });
    }
    for (const foot of this.#shown.has('feet') ? feet.filter(({ down }) => down) : []) {
      this.#rod(foot.heel, foot.ball, 0.03, foot === feet[0] ? BLUE : PINK);
    }
    for (const [name, { from, to }] of this.#shown.has('skeleton') && isHumanoid
      ? Object.entries(character.getSegments({ between }))
      : []) {
      this.#rod(from, to, 0.011, name.startsWith('left') ? BLUE : name.startsWith('right') ? PINK : INK);
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) {
      this.instanceColor.needsUpdate = true;
    }
  }
}
