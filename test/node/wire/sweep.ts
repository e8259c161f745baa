// A long run of the random sequences, outside the test runner, whose hooks slow every promise down.
import { checkSequences } from './sequences.js';

const { SEQUENCES = '100000', SEED = '1' } = process.env;
console.log(`${SEQUENCES} sequences:`, await checkSequences(Number(SEQUENCES), Number(SEED)));
