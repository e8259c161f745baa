import assert from 'node:assert/strict';
import { it } from 'node:test';
import type { ToolCallPart } from '../../src/core/view-model/types.js';
import { previewOf } from '../../src/display/preview.js';

it("a call's preview leaves out what its title shows, whatever the case and the digit grouping", () => {
  const parameters = { metric: 'orders', limit: 2000, region: 'North' };
  const preview = (title?: string) => previewOf({ status: 'complete', parameters, title } as ToolCallPart);
  assert.equal(preview(), 'orders, 2000, North');
  assert.equal(preview('Orders below 2,000'), 'North');
  assert.equal(preview('Orders below 2.000'), 'North');
  assert.equal(preview('Orders below 2,500'), '2000, North');
});
