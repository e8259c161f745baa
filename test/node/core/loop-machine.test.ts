import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  busyStatus,
  connectionStatus,
  expectsEvents,
  nextConnectionState,
  nextLoopState,
} from '../../../src/core/run/loop-machine.js';

const AWAKE = ['checking', 'starting', 'restoring', 'following', 'requesting', 'executing'];

/** The states that a series of events leads through, from rest. */
function walk(...events) {
  let state = 'idle';
  return events.map((event) => (state = nextLoopState(state, event)));
}

describe("the run loop's states", () => {
  it('go through a run, a handler and the follow-up without ever looking idle', () => {
    const states = walk('work', 'request', 'execute', 'request', 'rest');
    assert.deepEqual(states, ['starting', 'requesting', 'executing', 'requesting', 'idle']);
    assert.deepEqual(states.map(busyStatus), ['running', 'running', 'running', 'running', undefined]);
  });

  it('show nothing for a check that finds no work', () => {
    assert.deepEqual(walk('check', 'rest').map(busyStatus), [undefined, undefined]);
  });

  it('turn a check into work', () => {
    assert.deepEqual(walk('check', 'work'), ['checking', 'starting']);
  });

  it('keep connecting when a message is queued, until a live run is found', () => {
    assert.deepEqual(walk('restore', 'work', 'liveRunFound').map(busyStatus), [
      'connecting',
      'connecting',
      'running',
    ]);
  });

  it('take no step without being woken', () => {
    for (const event of ['request', 'execute', 'liveRunFound', 'rest'])
      assert.deepEqual(walk(event), ['idle']);
  });

  it('can rest from every state, and restore from none but idle', () => {
    for (const state of AWAKE) {
      assert.deepEqual([nextLoopState(state, 'rest'), nextLoopState(state, 'restore')], ['idle', state]);
    }
  });
});

describe("the connection's states", () => {
  function statuses(...events) {
    let state = 'closed';
    return events.map((event) => connectionStatus((state = nextConnectionState(state, event)))).join(' ');
  }

  it('are reconnecting from a drop until the run is heard again', () => {
    assert.equal(
      statuses('open', 'drop', 'rejoin', 'drop', 'rejoin', 'hear'),
      'ok reconnecting reconnecting reconnecting reconnecting ok',
    );
  });

  it('leave silence with the next event, and ignore what comes after the close', () => {
    assert.equal(statuses('open', 'silence', 'hear', 'close', 'silence', 'drop'), 'ok silent ok ok ok ok');
  });

  it('expect events only while a request is open', () => {
    const states = ['closed', 'listening', 'silent', 'dropped', 'rejoining'];
    assert.deepEqual(states.filter(expectsEvents), ['listening', 'rejoining']);
  });
});
