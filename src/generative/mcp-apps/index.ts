import type { GenerativeHost, Installation } from '../options.js';
import { MessageRateLimit } from '../sandbox/message-rate-limit.js';
import { RequestPool } from './request-pool.js';
import { AppView } from './view.js';

/** Draws `mcp-apps` activities. */
export function install(host: GenerativeHost): Installation {
  const limits = { requests: new RequestPool(), messages: new MessageRateLimit() };
  const unregister = host.conversation.builtins.registerActivityRenderer({
    activityType: 'mcp-apps',
    render: { mount: (parent) => new AppView(host, parent, limits) },
  });
  return { undos: [unregister] };
}
