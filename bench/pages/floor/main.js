// The floor: no markdown, no partial JSON. Text goes to one text node, once a frame;
// a tool call shows how many characters have come, and is parsed once, at its end.
import { readEvents, toolLabel } from '../../lib/page.js';

const log = document.querySelector('#log');
const add = (text) => log.appendChild(document.createElement('div')).appendChild(new Text(text));
let node,
  call,
  pending = '',
  frame = 0;

function flush() {
  cancelAnimationFrame(frame);
  frame = 0;
  if (call) node.data = `${call.args.length} characters`;
  else node?.appendData(pending);
  pending = '';
  log.scrollTop = log.scrollHeight;
}
function onEvent(event) {
  switch (event.type) {
    case 'TEXT_MESSAGE_START':
      flush();
      node = add('');
      break;
    case 'TEXT_MESSAGE_CONTENT':
      pending += event.delta;
      break;
    case 'TOOL_CALL_START':
      flush();
      node = add('');
      call = { name: event.toolCallName, args: '' };
      break;
    case 'TOOL_CALL_ARGS':
      call.args += event.delta;
      break;
    case 'TOOL_CALL_END':
      node.data = toolLabel(call.name, JSON.parse(call.args));
      call = null;
      break;
  }
  frame ||= requestAnimationFrame(flush);
}

window.bench = {
  send(text) {
    add(text);
    readEvents(text, onEvent);
  },
  load(messages) {
    for (const { role, content, toolCalls = [] } of messages) {
      if (role !== 'tool') add(content);
      for (const { function: f } of toolCalls) add(toolLabel(f.name, JSON.parse(f.arguments)));
    }
    flush();
  },
};
