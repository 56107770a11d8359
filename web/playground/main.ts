import { init, MotionSet, type Blow } from 'amble';
import { listenForFiles } from './files.js';
import { addGaitPanel } from './gait_panel.js';
import { attempt, Game, TICK } from './game.js';
import { Input } from './input.js';
import { playFiles } from './own.js';
import { addChips, element, inWords, messageOf, say, setText } from './page.js';
import { Shelf } from './shelf.js';

/** The address of the everyday set, if it was baked: see vite.config.ts. */
declare const EVERYDAY_SET: string | null;

const BLOWS = {
  punch: { strength: 'small' },
  shove: { strength: 'impulse', impulse: 55 },
  floor: { strength: 'big' },
  shoot: { strength: 'shot' },
} satisfies Record<string, Blow>;
/** A longer frame slows the game down, so that it can catch up. */
const LONGEST_FRAME = 0.25;

function listenForClicks(game: Game): void {
  let blow: keyof typeof BLOWS = 'floor';
  addChips('blows', Object.keys(BLOWS) as (typeof blow)[], [blow], (name) => (blow = name));
  let pressed: PointerEvent | undefined;
  element('view').addEventListener('pointerdown', (event) => (pressed = event));
  element('view').addEventListener('click', (event) => {
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 6) {
      attempt(() => {
        game.click(event, BLOWS[blow]);
      });
    }
  });
}

function report({ player, crowd }: Game): void {
  const { state, speed, clip, position } = player.character.getMotion();
  setText('state', inWords(state));
  setText('speed', `${speed.toFixed(1)} m/s`);
  setText('clip', state === 'seated' || state === 'down' ? '' : clip);
  setText('ride', state === 'seated' ? 'Get off' : 'Ride');
  element('kick').hidden = state !== 'seated';
  Object.assign(element('readout').dataset, {
    x: position.x.toFixed(2),
    y: position.y.toFixed(2),
    z: position.z.toFixed(2),
  });
  const { count } = crowd.mesh;
  const cost = crowd.cost.step + crowd.cost.pose;
  setText('count', `${count}`);
  setText(
    'cost',
    count
      ? `${cost.toFixed(2)} ms to step and pose them all: ${((1000 * cost) / count).toFixed(1)} µs each`
      : 'Slide it to see what they cost.',
  );
}

function run(game: Game): void {
  const input = new Input();
  let last = performance.now();
  let owed = 0;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
    const intent = input.read();
    last = now;
    game.obey(intent);
    for (owed += seconds; owed >= TICK; owed -= TICK) {
      game.step(intent);
    }
    game.draw(owed / TICK, seconds, intent.look);
    report(game);
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  element('panel', HTMLDetailsElement).open = innerWidth >= 900;
  await init();
  const starter = await MotionSet.starter();
  const game = new Game(starter);
  const shelf = new Shelf(() => game.player.character, game.giveSet.bind(game), attempt);
  shelf.add({ name: 'Starter', set: starter });
  addGaitPanel(game.world, game.setStyle.bind(game));
  const crowd = element('crowd', HTMLInputElement);
  crowd.oninput = (): void => {
    game.crowd.resize(crowd.valueAsNumber);
  };
  listenForClicks(game);
  run(game);
  const everyday = EVERYDAY_SET
    ? MotionSet.load(EVERYDAY_SET).then((set) => {
        shelf.add({ name: 'Everyday', set });
      })
    : Promise.resolve();
  let playing = everyday.catch((cause: unknown) => {
    say(messageOf(cause), true);
  });
  listenForFiles(element('files', HTMLInputElement), (files) => {
    playing = playing.then(() => playFiles(game, shelf, files));
  });
}

start().catch((cause: unknown) => {
  setText('state', `The playground could not start. ${messageOf(cause)}`);
});
