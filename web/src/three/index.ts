export { place, SkinnedCharacter } from './character.js';
export { jointsOf, modelOf, rigOf, sourcesOf, type Figure } from './figure.js';
export { levelOf, trianglesOf } from './level.js';
export { objectOf } from './object.js';
