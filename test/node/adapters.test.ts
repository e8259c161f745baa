import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { projectRoot, startAgent, textRun } from '../support/servers.js';

const read = (path) => readFile(join(projectRoot, path), 'utf8');

/** The packages that an entry reaches, those that it loads on need included. */
async function packagesOf(entry) {
  const { metafile } = await build({
    entryPoints: [join(projectRoot, 'src', entry)],
    bundle: true,
    packages: 'external',
    format: 'esm',
    metafile: true,
    write: false,
  });
  const imports = Object.values(metafile.outputs).flatMap(({ imports }) => imports);
  return [...new Set(imports.map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]))].sort();
}

describe('the entries of the adapters', () => {
  const expected = {
    'index.ts': ['lit'],
    'adapters/react/index.ts': ['lit', 'react', 'react-dom'],
    'adapters/react-native/index.ts': ['react'],
    'adapters/react-native/chat/index.ts': ['react', 'react-native'],
    'adapters/vue/index.ts': ['lit', 'vue'],
    'adapters/angular/index.ts': ['@angular/core', 'lit'],
    'adapters/angular/mcp-apps.ts': ['@angular/core'],
  };
  for (const [entry, frameworks] of Object.entries(expected)) {
    it(`${entry} pulls in ${frameworks.join(' and ')}, and no other framework`, async () => {
      const packages = await packagesOf(entry);
      assert.deepEqual(
        packages.filter((name) => /^(@angular|@vue|lit|react|rxjs|vue|zone)/.test(name)),
        frameworks,
      );
    });
  }

  it('marks the React entry for Server Components, and names each export', async () => {
    const source = await read('src/adapters/react/index.ts');
    assert.match(source, /^'use client';/);
    assert.doesNotMatch(source, /export \*/);
  });

  it('gives Vue the names of React, and React Native all but the chat', async () => {
    const [react, vue, native] = await Promise.all(
      ['react', 'vue', 'react-native'].map(async (name) =>
        Object.keys(await import(`../../src/adapters/${name}/index.ts`)),
      ),
    );
    assert.deepEqual(vue, react);
    assert.deepEqual(
      native,
      react.filter((name) => name !== 'CopilotChat'),
    );
  });

  it('prints in the React Native page the chat that is tested', async () => {
    assert.ok(
      (await read('docs/react-native.md')).includes(await read('test/browser/adapters/native-chat.jsx')),
    );
  });
});

describe('on a server', () => {
  for (const framework of ['react', 'vue']) {
    it(`${framework} renders its children and starts nothing`, async (t) => {
      const fetch = t.mock.fn();
      const noise = [t.mock.method(console, 'error'), t.mock.method(console, 'warn')];
      const api = await import(`../../src/adapters/${framework}/index.ts`);
      const options = { runtimeUrl: 'http://127.0.0.1/runtime', threadId: 't', fetch };
      const chatProps = { layout: 'popup', headers: { authorization: 'secret' } };
      function setup() {
        api.useFrontendTool({ name: 'a', handler() {}, render: () => null });
        api.useInterrupt({ renderInChat: false, render: () => null });
        api.useThreads();
        return api.useAgent().agent;
      }

      let html;
      if (framework === 'react') {
        const [{ createElement: h }, { renderToString }] = [
          await import('react'),
          await import('react-dom/server'),
        ];
        const Page = () => h(api.CopilotChat, chatProps, h('p', null, setup().status));
        html = renderToString(h(api.CopilotKitProvider, options, h(Page)));
      } else {
        const [{ createSSRApp, h }, { renderToString }] = [
          await import('vue'),
          await import('vue/server-renderer'),
        ];
        const draw = (agent) => () => h(api.CopilotChat, chatProps, () => h('p', agent.value.status));
        const Page = { setup: () => draw(setup()) };
        html = await renderToString(createSSRApp(() => h(api.CopilotKitProvider, options, () => h(Page))));
      }
      await new Promise(setImmediate);
      assert.equal(
        html.replaceAll(/<!--.*?-->|=""/g, ''),
        '<copilot-chat data-hydrating layout="popup"><p>idle</p></copilot-chat>',
      );
      assert.deepEqual(
        [fetch, ...noise].map(({ mock }) => mock.callCount()),
        [0, 0, 0],
      );
    });
  }
});

it(
  'React Native runs a tool call with only the globals that its page lists',
  { timeout: 60_000 },
  async (t) => {
    const server = await startAgent((input) => {
      const [started, text, finished] = textRun(input, `Got ${input.messages.at(-1).content}`);
      const call = { type: 'TOOL_CALL_CHUNK', toolCallId: 'c1', toolCallName: 'add', delta: '{"a":2,"b":3}' };
      return [started, input.messages.length === 1 ? call : text, finished];
    });
    t.after(server.close);

    const app = `
    import { createElement as h, useEffect } from 'react';
    import { create } from 'react-test-renderer';
    import * as z from 'zod';
    import { CopilotKitProvider, useAgent, useFrontendTool, useRenderToolCall } from './src/adapters/react-native/index.ts';

    function App() {
      const parameters = z.object({ a: z.number(), b: z.number() });
      useFrontendTool({ name: 'add', parameters, handler: ({ a, b }) => a + b, render: (call) => 'Sum ' + call.result });
      const [{ agent }, render] = [useAgent(), useRenderToolCall()];
      useEffect(() => void agent.send('Add'), []);
      return agent.messages.map(({ toolCalls, content }) => (toolCalls ? render({ toolCall: toolCalls[0] }) : content));
    }
    globalThis.screen = create(h(CopilotKitProvider, { agentUrl: '${server.url}', fetch: streamingFetch }, h(App)));`;
    const { outputFiles } = await build({
      stdin: { contents: app, resolveDir: projectRoot },
      bundle: true,
      write: false,
      define: { 'process.env.NODE_ENV': '"production"', global: 'globalThis' },
    });

    const crypto = { getRandomValues: (array) => globalThis.crypto.getRandomValues(array) };
    const timers = { setTimeout, clearTimeout, setInterval, clearInterval };
    const globals: any = {
      ...timers,
      console,
      AbortController,
      Headers,
      TextDecoder,
      crypto,
      performance,
      streamingFetch: fetch,
    };
    runInNewContext(outputFiles[0].text, globals);
    t.after(() => globals.screen.unmount());
    while (!globals.screen.toJSON()?.includes?.('Got 5') && !t.signal.aborted)
      await new Promise((next) => setTimeout(next, 5));
    assert.equal(globals.screen.toJSON().join(' | '), 'Add | Sum 5 | 5 | Got 5');
  },
);
