import { expect } from 'chai';
import { readRecording } from '../../src/testing/index.js';

describe('the testing kit in a browser', () => {
  it('reads the bytes of a UTF-16 file', () => {
    const bytes = Uint16Array.from('\uFEFFdata: {"type":"RAW","event":"ø"}', (unit) => unit.charCodeAt(0));
    expect(readRecording(bytes.buffer)).to.deep.equal([{ events: [{ type: 'RAW', event: 'ø' }] }]);
  });
});
