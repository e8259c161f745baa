import { CopilotKitProvider } from 'copilot-chat-element/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import '../../order-desk.css';

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <CopilotKitProvider runtimeUrl="/api/copilotkit">
      <App />
    </CopilotKitProvider>
  </StrictMode>,
);
