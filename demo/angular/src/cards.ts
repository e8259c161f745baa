import { Component, computed, input } from '@angular/core';
import type { AngularToolCall, ToolRenderer } from 'copilot-chat-element/angular';

@Component({
  selector: 'app-order-card',
  template: `<p class="card">{{ text() }}</p>`,
})
export class OrderCard implements ToolRenderer<{ id: string }> {
  readonly toolCall = input.required<AngularToolCall<{ id: string }>>();

  protected readonly text = computed(() => {
    const { status, args, result } = this.toolCall();
    return status === 'complete' ? `Order ${args.id}: ${JSON.parse(result).item}` : 'Looking for the order…';
  });
}

@Component({
  selector: 'app-refund-card',
  template: `
    @let call = toolCall();
    <div class="card">
      <p>Refund of €{{ call.args.euros ?? '…' }} {{ call.result }}</p>
      @if (call.respond; as respond) {
        <button (click)="respond('approved')">Approve</button>
        <button (click)="respond('declined')">Decline</button>
      }
    </div>
  `,
})
export class RefundCard implements ToolRenderer<{ euros: number }> {
  readonly toolCall = input.required<AngularToolCall<{ euros: number }>>();
}
