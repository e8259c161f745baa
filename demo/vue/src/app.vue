<script setup lang="ts">
import { CopilotChat, useFrontendTool, useHumanInTheLoop, useRenderTool } from 'copilot-chat-element/vue';
import { h, ref } from 'vue';
import * as z from 'zod';
import RefundCard from './refund-card.vue';
import ThreadTabs from './thread-tabs.vue';

const openOrder = ref<string>();

// A tool that runs on the server. The page only draws it, here with a function.
useRenderTool({
  name: 'findOrder',
  parameters: z.object({ id: z.string() }),
  render: ({ status, parameters, result }) =>
    h(
      'p',
      { class: 'card' },
      status === 'complete' ? `Order ${parameters.id}: ${JSON.parse(result).item}` : 'Looking for the order…',
    ),
});

// A tool that runs in the browser.
useFrontendTool({
  name: 'openOrder',
  description: 'Open an order on the page.',
  parameters: z.object({ id: z.string() }),
  handler: ({ id }) => {
    openOrder.value = id;
  },
});

// A tool that a person answers, drawn by a component.
useHumanInTheLoop({
  name: 'approveRefund',
  description: 'Ask before refunding an order.',
  parameters: z.object({ euros: z.number() }),
  render: RefundCard,
});
</script>

<template>
  <main>
    <header>
      <h1>Order desk</h1>
      <p>{{ openOrder ? `Order ${openOrder} is open.` : 'No order is open.' }}</p>
      <ThreadTabs />
    </header>
    <CopilotChat :suggestions="['Refund order 1042']" />
  </main>
</template>
