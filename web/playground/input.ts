// Keys, a gamepad and a touch stick, as one intent.
import { Vector2 } from 'three';
import { element } from './page.js';

const COMMANDS = ['jump', 'vault', 'hit', 'ride', 'kick', 'reset'] as const;
export type Command = (typeof COMMANDS)[number];

const KEYS: Record<string, Command | undefined> = {
  Space: 'jump',
  KeyX: 'vault',
  KeyK: 'hit',
  KeyB: 'ride',
  KeyF: 'kick',
  KeyR: 'reset',
};
/** By a button's number in the standard layout. */
const BUTTONS: Record<number, Command | undefined> = {
  0: 'jump',
  1: 'kick',
  2: 'vault',
  3: 'ride',
  5: 'hit',
  8: 'reset',
};
const [LEFT_TRIGGER, RIGHT_TRIGGER] = [6, 7];
const DEAD_ZONE = 0.15;

export interface Intent {
  /** x is to the right and y ahead, up to 1 long. */
  stick: Vector2;
  look: Vector2;
  gait: 'walk' | 'run' | 'sprint';
  strafes: boolean;
  commands: Command[];
}

function live(stick: Vector2): Vector2 {
  return stick.length() < DEAD_ZONE ? stick.set(0, 0) : stick;
}

export class Input {
  readonly #keys = new Set<string>();
  readonly #touch = new Vector2();
  #buttons: boolean[] = [];
  #commands: Command[] = [];

  constructor() {
    addEventListener('keydown', (event) => {
      this.#press(event);
    });
    addEventListener('keyup', ({ code }) => this.#keys.delete(code));
    addEventListener('blur', () => {
      this.#keys.clear();
    });
    // A control that was clicked gives the keys back to the game.
    for (const type of ['click', 'change']) {
      addEventListener(type, (event) => {
        const byKey =
          event instanceof MouseEvent && (!event.detail || event.target instanceof HTMLSelectElement);
        if (
          !byKey &&
          document.activeElement instanceof HTMLElement &&
          !(type === 'change' && event.target instanceof HTMLInputElement)
        ) {
          document.activeElement.blur();
        }
      });
    }
    for (const command of COMMANDS) {
      document
        .querySelector(`[data-command=${command}]`)
        ?.addEventListener('click', () => this.#commands.push(command));
    }
    this.#listenToTouch(element('stick'));
  }

  #press(event: KeyboardEvent): void {
    const isControls = event.target !== document.body && /^(Space|Arrow)/.test(event.code);
    if (event.ctrlKey || event.metaKey || event.altKey || isControls) {
      return;
    }
    this.#keys.add(event.code);
    const command = KEYS[event.code];
    if (command && !event.repeat) {
      this.#commands.push(command);
    }
  }

  #listenToTouch(pad: HTMLElement): void {
    const show = (): void => {
      pad
        .querySelector('i')
        ?.style.setProperty('translate', `${36 * this.#touch.x}px ${-36 * this.#touch.y}px`);
    };
    pad.onpointerdown = pad.onpointermove = (event): void => {
      if (event.buttons) {
        const { left, top, width } = pad.getBoundingClientRect();
        pad.setPointerCapture(event.pointerId);
        this.#touch
          .set(event.clientX - left - width / 2, top + width / 2 - event.clientY)
          .divideScalar(0.4 * width)
          .clampLength(0, 1);
        show();
      }
    };
    pad.onlostpointercapture = (): void => {
      this.#touch.set(0, 0);
      show();
    };
  }

  read(): Intent {
    const held = (...codes: string[]): number => Number(codes.some((code) => this.#keys.has(code)));
    const pad = 'getGamepads' in navigator ? navigator.getGamepads().find(Boolean) : undefined;
    const [x = 0, y = 0, lookX = 0, lookY = 0] = pad?.axes ?? [];
    const buttons = pad?.buttons.map(({ pressed }) => pressed) ?? [];
    const commands = [
      ...this.#commands,
      ...buttons.flatMap((down, i) => (down && !this.#buttons[i] ? (BUTTONS[i] ?? []) : [])),
    ];
    this.#buttons = buttons;
    this.#commands = [];
    const pulled = live(new Vector2(x, -y).add(this.#touch));
    const keyed = new Vector2(
      held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'),
      held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown'),
    );
    const runs = pulled.length() > 0 || held('ShiftLeft', 'ShiftRight');
    return {
      commands,
      stick: keyed.add(pulled).clampLength(0, 1),
      look: live(new Vector2(lookX, lookY)),
      gait: held('KeyE') || buttons[RIGHT_TRIGGER] ? 'sprint' : runs ? 'run' : 'walk',
      strafes: Boolean(held('KeyQ') || buttons[LEFT_TRIGGER]),
    };
  }
}
