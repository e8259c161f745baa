import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { nextCallState } from '../../../src/core/tool-calls/call-machine.js';

const ENDED = ['complete', 'failed', 'cancelled'];
const OPEN = [
  'streaming',
  'pending',
  'asking',
  'answered',
  'queued',
  'running',
  'interrupted',
  'unanswered',
  'abandoned',
];

/** The states that a series of events leads through. */
function walk(state, ...events) {
  return events.map((event) => (state = nextCallState(state, event)));
}
const statesThatAccept = (event) => [...OPEN, ...ENDED].filter((state) => nextCallState(state, event));

describe("a call's life", () => {
  it("takes a handler's call through the queue", () => {
    const states = walk('streaming', 'endArguments', 'queue', 'run', 'succeed');
    assert.deepEqual(states, ['pending', 'queued', 'running', 'complete']);
  });

  it('holds an answer before it becomes the result', () => {
    assert.deepEqual(walk('pending', 'ask', 'answer', 'succeed'), ['asking', 'answered', 'complete']);
  });

  it('takes only the first answer', () => {
    assert.deepEqual(statesThatAccept('answer'), ['asking']);
  });

  it('drops a held answer when the name or the arguments change', () => {
    assert.deepEqual(
      [walk('answered', 'rename'), walk('answered', 'replaceArguments')],
      [['pending'], ['pending']],
    );
  });

  it('starts a handler from the queue alone, and never queues it again', () => {
    assert.deepEqual(statesThatAccept('run'), ['queued']);
    for (const event of [
      'startArguments',
      'replaceArguments',
      'rename',
      'queue',
      'ask',
      'interrupt',
      'abandon',
    ]) {
      for (const state of ['running', ...ENDED])
        assert.equal(nextCallState(state, event), undefined, `${state} ${event}`);
    }
  });

  it('lets a question come alive late, but not a handler', () => {
    assert.deepEqual([walk('abandoned', 'ask'), walk('abandoned', 'queue')], [['asking'], [undefined]]);
  });

  it('accepts a result in every state', () => {
    for (const state of [...OPEN, ...ENDED]) {
      assert.deepEqual(
        ['succeed', 'fail', 'cancel'].map((event) => nextCallState(state, event)),
        ENDED,
      );
    }
  });
});
