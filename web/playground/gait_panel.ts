// The presets, and a slider for each factor.
import { FACTORS, getFactorInfo, type StyleDesc, type World } from 'amble';
import { addChips, element, inWords } from './page.js';

export function addGaitPanel(world: World, change: (style: StyleDesc) => void): void {
  const sliders = FACTORS.map((factor) => {
    const { least, most, neutral } = getFactorInfo(factor);
    const slider = Object.assign(document.createElement('input'), {
      type: 'range',
      step: 'any',
      min: least,
      max: most,
      value: neutral,
    });
    const label = document.createElement('label');
    label.append(inWords(factor), slider);
    element('factors').append(label);
    return { factor, slider };
  });
  element('factors').oninput = (): void => {
    element('presets').querySelector('[aria-pressed=true]')?.setAttribute('aria-pressed', 'false');
    change({
      factors: Object.fromEntries(sliders.map(({ factor, slider }) => [factor, slider.valueAsNumber])),
      blend: 0.15,
    });
  };
  addChips('presets', world.getStylePresets(), ['neutral'], (preset) => {
    const { factors } = world.composeStyle({ preset });
    for (const { factor, slider } of sliders) {
      slider.valueAsNumber = factors[factor];
    }
    change({ preset });
  });
}
