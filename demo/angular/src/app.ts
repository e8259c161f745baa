import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import {
  registerFrontendTool,
  registerHumanInTheLoop,
  registerRenderToolCall,
} from 'copilot-chat-element/angular';
import * as z from 'zod';
import { OrderCard, RefundCard } from './cards';
import { ThreadTabs } from './thread-tabs';

@Component({
  selector: 'app-root',
  imports: [ThreadTabs],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <main>
      <header>
        <h1>Order desk</h1>
        <p>{{ openOrder() ? 'Order ' + openOrder() + ' is open.' : 'No order is open.' }}</p>
        <app-thread-tabs />
      </header>
      <copilot-chat [suggestions]="['Refund order 1042']" />
    </main>
  `,
})
export class App {
  protected readonly openOrder = signal('');

  constructor() {
    // A tool that runs on the server. The page only draws it.
    registerRenderToolCall({ name: 'findOrder', args: z.object({ id: z.string() }), component: OrderCard });

    // A tool that runs in the browser.
    registerFrontendTool({
      name: 'openOrder',
      description: 'Open an order on the page.',
      parameters: z.object({ id: z.string() }),
      handler: ({ id }) => this.openOrder.set(id),
    });

    // A tool that a person answers.
    registerHumanInTheLoop({
      name: 'approveRefund',
      description: 'Ask before refunding an order.',
      parameters: z.object({ euros: z.number() }),
      component: RefundCard,
    });
  }
}
