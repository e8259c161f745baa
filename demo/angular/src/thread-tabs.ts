import { Component } from '@angular/core';
import { injectAgent, injectThreads } from 'copilot-chat-element/angular';

/** The app's own list of conversations. */
@Component({
  selector: 'app-thread-tabs',
  template: `
    <nav aria-label="Conversations">
      <button (click)="list.create()">New conversation</button>
      @for (thread of list.threads(); track thread.id) {
        <button [attr.aria-current]="thread.id === agent.threadId()" (click)="list.open(thread.id)">
          {{ thread.title }}
        </button>
      }
    </nav>
  `,
})
export class ThreadTabs {
  protected readonly list = injectThreads();
  protected readonly agent = injectAgent();
}
