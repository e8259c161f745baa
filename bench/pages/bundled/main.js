// The package's modules as an app's own Vite build bundles them, with default settings. It is there for its size.
import 'copilot-chat-element';
import { url } from '../../lib/page.js';

const chat = Object.assign(document.createElement('copilot-chat'), { agentUrl: url });
document.body.append(chat);
window.bench = { send: (text) => chat.send(text) };
