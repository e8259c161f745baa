// All that `Recovery` loads on need, as one module.
export { ReplayReader } from '../replay/replay-reader.js';
export { Rejoiner } from './rejoiner.js';
export { Replayer } from './replayer.js';
