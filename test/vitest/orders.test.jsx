import { render, screen } from '@testing-library/react';
import { CopilotChat, CopilotKitProvider, useFrontendTool } from 'copilot-chat-element/react';
import { ChatDriver, installDomStubs, ScriptedAgent } from 'copilot-chat-element/testing';
import { expect, it, vi } from 'vitest';
import * as z from 'zod';

installDomStubs();

function Orders({ refund }) {
  useFrontendTool({
    name: 'refundOrder',
    parameters: z.object({ euros: z.number() }),
    needsApproval: ({ euros }) => euros > 100 && 'This is a large refund.',
    handler: refund,
    render: ({ args, status }) => status === 'complete' && <p role="status">Refunded €{args.euros}</p>,
  });
  return <CopilotChat />;
}

function renderOrders(euros) {
  const agent = new ScriptedAgent([[{ tool: 'refundOrder', args: { euros } }], 'Anything else?']);
  const refund = vi.fn();
  render(
    <CopilotKitProvider agent={agent}>
      <Orders refund={refund} />
    </CopilotKitProvider>,
  );
  return { chat: new ChatDriver(), refund };
}

it('shows a small refund in its card', async () => {
  const { chat } = renderOrders(20);
  await chat.send('Refund my order');
  expect(screen.getByRole('status').textContent).toBe('Refunded €20');
  expect(chat.lastReply).toBe('Refunded €20 Anything else?');
});

it('asks before a large refund', async () => {
  const { chat, refund } = renderOrders(250);
  await chat.send('Refund my order');
  expect(chat.lastReply).toContain('This is a large refund.');
  expect(refund).not.toHaveBeenCalled();

  await chat.click('Approve');
  expect(refund).toHaveBeenCalledOnce();
  expect(chat.lastReply).toContain('Refunded €250');
});
