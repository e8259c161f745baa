import { CopilotChat, useFrontendTool, useHumanInTheLoop, useRenderTool } from 'copilot-chat-element/react';
import { useState } from 'react';
import * as z from 'zod';
import { ThreadTabs } from './thread-tabs';

const suggestions = ['Refund order 1042'];

export function App() {
  const [openOrder, setOpenOrder] = useState<string>();

  // A tool that runs on the server. The page only draws it.
  useRenderTool({
    name: 'findOrder',
    parameters: z.object({ id: z.string() }),
    render: ({ status, parameters, result }) => (
      <p className="card">
        {status === 'complete'
          ? `Order ${parameters.id}: ${JSON.parse(result).item}`
          : 'Looking for the order…'}
      </p>
    ),
  });

  // A tool that runs in the browser.
  useFrontendTool({
    name: 'openOrder',
    description: 'Open an order on the page.',
    parameters: z.object({ id: z.string() }),
    handler: ({ id }) => setOpenOrder(id),
  });

  // A tool that a person answers.
  useHumanInTheLoop({
    name: 'approveRefund',
    description: 'Ask before refunding an order.',
    parameters: z.object({ euros: z.number() }),
    render: ({ args, respond, result }) => (
      <div className="card">
        <p>
          Refund of €{args.euros ?? '…'} {result}
        </p>
        {respond && <button onClick={() => respond('approved')}>Approve</button>}
        {respond && <button onClick={() => respond('declined')}>Decline</button>}
      </div>
    ),
  });

  return (
    <main>
      <header>
        <h1>Order desk</h1>
        <p>{openOrder ? `Order ${openOrder} is open.` : 'No order is open.'}</p>
        <ThreadTabs />
      </header>
      <CopilotChat suggestions={suggestions} />
    </main>
  );
}
