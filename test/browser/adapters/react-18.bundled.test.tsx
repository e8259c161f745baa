import { expect } from 'chai';
import { version } from 'react';
import { reactSuite } from './react-suite.js';

describe('React 18', () => {
  before(() => void expect(version).to.match(/^18\./));
  reactSuite();
});
