// Which scenarios there are, and on which pages each runs.
import * as steps from './steps.js';
import { isOurs } from './util.js';

export const PEERS = ['use-chat', 'copilotkit:tuned', 'assistant-ui', 'deep-chat:tuned'];
const EVERY_PAGE = ['element', 'floor', ...PEERS];
/** deep-chat has no tool renderers. */
const WITH_TOOLS = EVERY_PAGE.filter((page) => !page.startsWith('deep-chat'));
/** Tuned, deep-chat splits the last word of a short answer over two paragraphs, and so never seems to finish. */
const WITH_THREADS = [...WITH_TOOLS, 'deep-chat'];

/** How much faster than usual the streams of 2 MB are played, and those that they are compared with. */
const SPEED = 4;
/** Compiled code lives in the heap, and goes on growing for thousands of rounds, so these run interpreted. */
const LEAKS = {
  pages: ['element', 'element:persist'],
  flags: ['--js-flags=--no-sparkplug --no-maglev --no-turbofan'],
  once: true,
  cap: 300,
};

const CLOSED = { pages: ['element:closed'] };
const PERSIST = { pages: ['element:persist'] };

/** One scenario at several sizes. Its name is the prefix, the size and the kind, as in `S20fence`. */
const sized = (prefix, kind, sizes, runOf, settings) =>
  Object.fromEntries(sizes.map((size) => [`${prefix}${size}${kind}`, { run: runOf(size), ...settings }]));

const streamOf =
  (kind, speed = 1) =>
  (size) =>
    steps.stream(`${kind} ${size} ${speed}`);

/** Inputs that are measured at one size and at ten times that. `step` is the one to compare. */
export const TENFOLD = [
  ['T', 'markdown', 200, 'kB of Markdown', { speed: SPEED }],
  ['T', 'rows', 200, 'kB of arguments, as rows', { speed: SPEED }],
  ['T', 'doc', 200, 'kB of arguments, as one text', { speed: SPEED }],
  ['S', 'fence', 20, 'kB in one code fence'],
  ['S', 'table', 20, 'kB in one table'],
  ['S', 'list', 20, 'kB in one list'],
  ['S', 'paragraph', 20, 'kB in one paragraph'],
  ['S', 'cards', 50, 'tool cards'],
  ['S', 'patches', 500, 'patches, on 200 bytes of state for each'],
  ['H', 'handlers', 300, 'browser tools that answer at once', { runOf: steps.handlers }],
  ['H', 'calls', 1000, 'calls of server tools in one run', { speed: SPEED }],
  ['H', 'keys', 5000, 'keys in one object of arguments', { speed: SPEED }],
  ['H', 'renamed', 200, 'messages that a snapshot renames', { runOf: steps.renamingSnapshot }],
  [
    'H',
    'stored',
    200,
    'stored messages, replayed',
    { runOf: steps.replayOverStored, step: 'reopen', ...CLOSED },
  ],
  ['H', 'opening', 300, "kB on a code fence's opening line"],
  ['H', 'choices', 500, 'options of an A2UI `ChoicePicker`', { pages: ['element:a2ui'] }],
].map(([prefix, kind, size, unit, settings = {}]) => {
  const { speed, runOf = streamOf(kind, speed), step = 'stream', pages = ['element'] } = settings;
  const scenarios = sized(prefix, kind, [size, size * 10], runOf, { pages });
  const [small, large] = Object.keys(scenarios);
  return { scenarios, small, large, size, unit, step, page: pages[0] };
});

/** The ways to open a thread: the scenario for a number of messages, its page, and the step that opens. */
export const OPENINGS = [
  { source: '`messages`', scenarioOf: (count) => `D${count}`, page: 'element', step: 'load' },
  { source: '`persist`', scenarioOf: (count) => `P${count}`, page: 'element:persist', step: 'reopen' },
  { source: '`threadStore`', scenarioOf: (count) => `Q${count}`, page: 'element:closed', step: 'load' },
  { source: 'a replay', scenarioOf: (count) => `R${count}`, page: 'element:closed', step: 'load' },
];
export const THREAD_SIZES = [200, 2000, 20_000];

/** What `--quick` runs: one scenario for each kind of work. */
export const QUICK = ['A', 'B20', 'C200rows', 'D2000', 'P2000', 'S500cards'];

/**
 * `pages` are those that a scenario runs on unless others are asked for; without it, the element alone.
 * One that runs `once` only counts, so repeating it would tell nothing more. One that `hasNoBaseline` uses
 * what the first release lacks.
 */
export const SCENARIOS = {
  A: { run: steps.size, pages: [...EVERY_PAGE, 'bundled'], once: true },
  B20: { run: steps.stream('tokens 20'), pages: [...EVERY_PAGE, 'element:ai-sdk'] },
  B200: { run: steps.stream('markdown 200'), pages: [...EVERY_PAGE, 'element:ai-sdk'] },
  C200rows: { run: steps.stream('rows 200'), pages: [...WITH_TOOLS, 'react', 'element:ai-sdk'] },
  C200doc: { run: steps.stream('doc 200'), pages: ['element', 'floor'] },
  D200: { run: steps.longThread(200), pages: ['element', 'floor'] },
  D2000: { run: steps.longThread(2000), pages: [...WITH_THREADS, 'react', 'element:byline'] },
  D20000: { run: steps.longThread(20_000) },
  ...sized('E', 'result', [200, 20_000], steps.openCard),
  F20: { run: steps.liveText('tokens 20') },
  F200: { run: steps.liveText('markdown 200') },
  K2000: { run: steps.keyToPaint(2000), pages: WITH_THREADS },
  Ldrop: { run: steps.leak('openAndDrop'), ...LEAKS },
  Lswitch: { run: steps.leak('switchThread'), ...LEAKS },
  ...sized('P', '', THREAD_SIZES, steps.storedThread, PERSIST),
  ...sized('Q', '', THREAD_SIZES, steps.hostStoredThread, { ...CLOSED, hasNoBaseline: true }),
  ...sized('R', '', THREAD_SIZES, steps.replayedThread, CLOSED),
  Wdraft: { run: steps.draftWrites, ...PERSIST, once: true, hasNoBaseline: true },
  Wreply: { run: steps.replyWrites, ...PERSIST, once: true },
  ...Object.assign({}, ...TENFOLD.map(({ scenarios }) => scenarios)),
};

/** These pages use what the first release lacks. */
const NEWER_PAGES = ['element:ai-sdk', 'element:byline'];

export const hasBaseline = (scenario, page) =>
  isOurs(page) && !NEWER_PAGES.includes(page) && !SCENARIOS[scenario].hasNoBaseline;
