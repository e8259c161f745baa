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
  'awaitingApproval',
  'outdated',
  'approved',
  'starting',
  'running',
  'runningElsewhere',
  'interrupted',
  'deferred',
  'resuming',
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
    const states = walk('streaming', 'endArguments', 'queue', 'start', 'run', 'succeed');
    assert.deepEqual(states, ['pending', 'queued', 'starting', 'running', 'complete']);
  });

  it('takes a call that needs approval past a person', () => {
    const states = walk('queued', 'askApproval', 'approve', 'start', 'run');
    assert.deepEqual(states, ['awaitingApproval', 'approved', 'starting', 'running']);
  });

  it('asks again when the name or the arguments change under an approval', () => {
    for (const state of ['awaitingApproval', 'approved']) {
      for (const change of ['rename', 'replaceArguments']) {
        assert.deepEqual(walk(state, change, 'askApproval'), ['outdated', 'awaitingApproval']);
      }
    }
  });

  it('holds a call open while its interrupt is resumed, and takes it back if that fails', () => {
    const states = walk('pending', 'interrupt', 'resume', 'interrupt');
    assert.deepEqual(states, ['interrupted', 'resuming', 'interrupted']);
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

  it('starts a handler only from the queue or after an approval, and never queues it again', () => {
    assert.deepEqual(statesThatAccept('start'), ['queued', 'approved']);
    assert.deepEqual(statesThatAccept('run'), ['starting']);
    for (const event of [
      'startArguments',
      'replaceArguments',
      'rename',
      'queue',
      'ask',
      'askApproval',
      'approve',
      'reopen',
      'interrupt',
      'abandon',
    ]) {
      for (const state of ['running', 'runningElsewhere', ...ENDED])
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
