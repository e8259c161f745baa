import { bootstrapApplication } from '@angular/platform-browser';
import { provideCopilotKit } from 'copilot-chat-element/angular';
import { App } from './app';

void bootstrapApplication(App, { providers: [provideCopilotKit({ runtimeUrl: '/api/copilotkit' })] });
