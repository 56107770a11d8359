// The page's elements. Names from files only ever become text.

export function element<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T): T {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) {
    throw new Error(`The page has no #${id}.`);
  }
  return found as T;
}

export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) {
    element(id).textContent = text;
  }
}

let hiding = 0;

export function say(text: string, failed = false): void {
  const message = element('message');
  message.textContent = text;
  message.hidden = false;
  message.classList.toggle('failed', failed);
  clearTimeout(hiding);
  hiding = window.setTimeout(() => (message.hidden = true), 4000 + 60 * text.length);
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** "armSwing" as "arm swing". */
export function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Buttons of which one is pressed, or with `many` any number. */
export function addChips<T extends string>(
  id: string,
  names: readonly T[],
  pressed: T[],
  change: (name: T, on: boolean) => void,
  many = false,
): void {
  const buttons = names.map((name) => {
    const button = document.createElement('button');
    button.textContent = inWords(name);
    button.ariaPressed = String(pressed.includes(name));
    button.onclick = (): void => {
      const on = !many || button.ariaPressed !== 'true';
      for (const other of many ? [] : buttons) {
        other.ariaPressed = 'false';
      }
      button.ariaPressed = String(on);
      change(name, on);
    };
    return button;
  });
  element(id).replaceChildren(...buttons);
}
