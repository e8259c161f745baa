import { CopilotKitProvider } from 'copilot-chat-element/vue';
import { createApp, h } from 'vue';
import App from './app.vue';
import '../../order-desk.css';

createApp(() => h(CopilotKitProvider, { runtimeUrl: '/api/copilotkit' }, () => h(App))).mount('#app');
