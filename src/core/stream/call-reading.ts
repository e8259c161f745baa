// All that it takes to read tool calls from a stream, in one module so that it arrives in one request.
export { parse } from 'jsonriver';
export { CallReader } from './call-reader.js';
