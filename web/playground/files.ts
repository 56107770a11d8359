// Reading what is dropped on the page. Each file is known by its content.
import { isMachine, isSet } from 'amble';
import type { Figure } from 'amble/three';
import { LoadingManager, type AnimationClip } from 'three';

export type Contents = { name: string } & (
  { bytes: Uint8Array } | { figure: Figure; clips: AnimationClip[] }
);

/** A file may refer only to those that came with it, and never to the network. */
function managerOf(files: readonly File[], missing: Set<string>): LoadingManager {
  return new LoadingManager().setURLModifier((url) => {
    const name = url.replace(/.*[/\\]/s, '');
    const file = files.find((each) => each.name === name || encodeURI(each.name) === name);
    if (/^(data|blob):/.test(url) || file) {
      return file ? URL.createObjectURL(file) : url;
    }
    missing.add(name);
    return 'blob:missing';
  });
}

async function readGltf(
  buffer: ArrayBuffer,
  files: readonly File[],
): Promise<{ figure: Figure; clips: AnimationClip[] }> {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
  const missing = new Set<string>();
  try {
    const gltf = await new GLTFLoader(managerOf(files, missing))
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(buffer, '');
    return { figure: gltf, clips: gltf.animations };
  } catch (cause) {
    throw missing.size
      ? new Error(`It needs ${[...missing].join(', ')}. Drop them all together.`, { cause })
      : cause;
  }
}

async function readFigure(
  buffer: ArrayBuffer,
  head: string,
  files: readonly File[],
): Promise<{ figure: Figure; clips: AnimationClip[] } | null> {
  if (/^(glTF|\s*\{)/.test(head)) {
    return readGltf(buffer, files);
  }
  if (/^(Kaydara FBX|\s*; FBX)/.test(head)) {
    const { FBXLoader } = await import('three/addons/loaders/FBXLoader.js');
    const figure = new FBXLoader(managerOf(files, new Set())).parse(buffer, '');
    return { figure, clips: figure.animations };
  }
  if (/^\s*HIERARCHY/.test(head)) {
    const { BVHLoader } = await import('three/addons/loaders/BVHLoader.js');
    const figure = new BVHLoader().parse(new TextDecoder().decode(buffer));
    return { figure, clips: [figure.clip] };
  }
  return null;
}

/** Null for a file of no known kind, which may belong to another of `files`. */
export async function readFile(file: File, files: readonly File[]): Promise<Contents | null> {
  const buffer = await file.arrayBuffer();
  const bytes = new Uint8Array(buffer);
  const head = bytes.subarray(0, 256);
  if (isSet(head)) {
    return { name: file.name, bytes };
  }
  if (isMachine(head)) {
    throw new Error("It is a machine's shape, which has nothing to draw.");
  }
  const read = await readFigure(buffer, new TextDecoder().decode(head), files);
  // A lone clip is often called "animation" or "mixamo.com", and its file says more.
  const [only, ...others] = read?.clips ?? [];
  if (only && !others.length && /^(animation(_0)?|mixamo\.com|Take 001|)$/.test(only.name)) {
    only.name = file.name.replace(/\.\w+$/, '');
  }
  return read && { name: file.name, ...read };
}

export function listenForFiles(chooser: HTMLInputElement, take: (files: File[]) => void): void {
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => {
    document.body.classList.remove('dragging');
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    take([...(event.dataTransfer?.files ?? [])]);
  });
  chooser.onchange = (): void => {
    take([...(chooser.files ?? [])]);
    chooser.value = '';
  };
}
