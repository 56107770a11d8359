// Playing the user's own characters, clips and sets.
import { bakeSet, MotionSet, Rig } from 'amble';
import { jointsOf, rigOf, sourcesOf, type Figure } from 'amble/three';
import { readFile, type Contents } from './files.js';
import type { Game } from './game.js';
import { messageOf, say } from './page.js';
import { clipsOf, isGiven, type Shelf } from './shelf.js';

/** Of a person. */
const FEWEST_JOINTS = 14;

async function bake(name: string, figure: Figure): Promise<MotionSet | undefined> {
  const sources = sourcesOf(figure).filter(({ clip }) => clip.tracks.length && clip.seconds > 0);
  const onProgress = (_: string, done: number): void => {
    say(`Baking ${name}: ${Math.round(100 * done)}%`);
  };
  return sources.length ? MotionSet.load(await bakeSet(sources, { onProgress })) : undefined;
}

/** A person's set plays over the usual one. A lone clip is also played whole, to show it. */
function playSet(game: Game, shelf: Shelf, name: string, set: MotionSet): string {
  const { creature } = set.getInfo();
  if (!creature && !game.isHumanoid) {
    game.replaceHero(null);
  }
  shelf.add({ name, set, under: creature ? undefined : shelf.usual.set });
  const [first, ...others] = clipsOf(set).filter(isGiven);
  if (first && !others.length) {
    game.player.character.act({ clip: first.name, exit: 0 });
  }
  return first && !others.length
    ? `its clip “${first.name}”`
    : `its ${first ? others.length + 1 : 'generated'} clips`;
}

async function play(game: Game, shelf: Shelf, contents: Contents): Promise<string> {
  const { name } = contents;
  if ('bytes' in contents) {
    return `Playing ${playSet(game, shelf, name, await MotionSet.load(contents.bytes))}.`;
  }
  const { figure, clips } = contents;
  const joints = jointsOf(figure);
  if (!clips.length && !joints.some((joint) => 'isBone' in joint) && joints.length < FEWEST_JOINTS) {
    throw new Error('It has no skeleton.');
  }
  const rig = Rig.create(rigOf(figure));
  const { notHumanoid, height } = rig.getInfo();
  const hasBody = joints.some((joint) => 'isMesh' in joint);
  if (notHumanoid && !(hasBody && clips.length)) {
    const hasBones = joints.some((joint) => 'isBone' in joint);
    throw new Error(
      hasBones ? `${notHumanoid} A creature needs a mesh, and clips of its own.` : 'It has no skeleton.',
    );
  }
  let set: MotionSet | undefined;
  let trouble = '';
  try {
    set = await bake(name, figure);
  } catch (cause) {
    trouble = ` Its clips were left out: ${messageOf(cause)}`;
    if (notHumanoid || !hasBody) {
      throw cause;
    }
  }
  if (!hasBody && !set) {
    throw new Error('It has a skeleton, but no mesh and no clip.');
  }
  if (hasBody) {
    game.replaceHero(figure, rig);
    if (!set) {
      shelf.choose(shelf.usual.index);
    }
  }
  const who = hasBody ? `A ${notHumanoid ? 'creature' : 'person'} ${height.toFixed(2)} m tall. ` : '';
  return `${who}${set ? `Playing ${playSet(game, shelf, name, set)}.` : 'Try walking it.'}${trouble}`;
}

export async function playFiles(game: Game, shelf: Shelf, files: File[]): Promise<void> {
  let known = 0;
  say(`Reading ${files.map(({ name }) => name).join(', ')}`);
  for (const file of files) {
    try {
      const contents = await readFile(file, files);
      if (contents) {
        known++;
        say(`${file.name}: ${await play(game, shelf, contents)}`);
      } else if (!known && file === files.at(-1)) {
        throw new Error('It is not GLB, glTF, VRM, FBX, BVH or .amble.');
      }
    } catch (cause) {
      say(`${file.name} cannot be played. ${messageOf(cause)}`, true);
      return;
    }
  }
}
