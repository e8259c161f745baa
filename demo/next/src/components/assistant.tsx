'use client';

import type { CopilotChat as ChatElement } from 'copilot-chat-element';
import {
  CopilotChat,
  CopilotKitProvider,
  useAgent,
  useCodeRenderer,
  useLinkRenderer,
  useRenderTool,
  useTrigger,
} from 'copilot-chat-element/react';
import { useRouter } from 'next/navigation';
import { useEffect, useRef, useState } from 'react';
import { FILE_TYPES } from '@/lib/files';
import { alertRule, describeAlert, metricQuery, METRICS } from '@/lib/metrics';
import { threadStore } from '@/lib/thread-store';
import { upload } from '@/lib/upload';
import type { User } from '@/lib/users';
import { Chart } from './chart';
import { Citation, citedMetric } from './citation';

const QUESTIONS = ['How did revenue do this year?', 'Are refunds going down?', 'Alert me if orders drop'];
const LABELS = { title: 'Analyst', placeholder: 'Ask, or type / for commands' };

export function Assistant({ user, initialThreadId }: { user: User; initialThreadId?: string }) {
  // The address names the first thread. After that, the address follows the chat.
  const [threadId] = useState(initialThreadId);
  return (
    <CopilotKitProvider
      agentUrl="/api/chat"
      protocol="ai-sdk"
      resume
      persist={user.id}
      threadStore={threadStore}
      threadId={threadId}
      upload={upload}
    >
      <Chat user={user} />
    </CopilotKitProvider>
  );
}

function Chat({ user }: { user: User }) {
  const chat = useRef<ChatElement>(null);
  const { threadId, send } = useAgent().agent;
  const router = useRouter();

  useEffect(() => {
    if (threadId) history.replaceState(null, '', `?thread=${threadId}`);
  }, [threadId]);

  // With only a title, the built-in cards draw these tools. A title is given the arguments as they stream.
  useRenderTool({
    name: 'queryMetric',
    parameters: metricQuery,
    title(args) {
      const { data } = metricQuery.safeParse(args);
      return data ? `${METRICS[data.metric].title} by ${data.by}` : 'Reading figures';
    },
  });
  useRenderTool({
    name: 'createAlert',
    parameters: alertRule,
    title(args) {
      const { data } = alertRule.safeParse(args);
      return data ? `New alert: ${describeAlert(data)}` : 'New alert';
    },
  });

  useCodeRenderer({ language: 'chart', render: Chart });
  useLinkRenderer({
    schemes: ['metric'],
    match: (href) => citedMetric(href) !== undefined,
    render: Citation,
  });

  const commands = [
    { label: '/revenue', description: 'Chart the year’s revenue', run: () => void send(QUESTIONS[0]) },
    { label: '/alert', description: 'Watch a metric', insert: 'Alert me if ' },
    { label: '/new', description: 'Start a new conversation', run: () => chat.current?.newThread() },
  ];
  useTrigger({
    character: '/',
    search: (query) => commands.filter(({ label }) => label.startsWith(`/${query}`)),
  });

  return (
    <CopilotChat
      ref={chat}
      threadList
      allowAttachments={FILE_TYPES.join()}
      mediaOrigins="self"
      labels={LABELS}
      // A run may have made an alert, which the server's dashboard then shows. A run that failed is left out,
      // because Next loads the whole page again if a refresh cannot reach the server.
      onCopilotEvent={({ detail }) => detail.event.type === 'RUN_FINISHED' && router.refresh()}
    >
      <div slot="empty" className="welcome">
        <h1>Hello, {user.name.split(' ')[0]}</h1>
        <p className="muted">Ask about the shop’s figures, or attach a file.</p>
        {QUESTIONS.map((question) => (
          <button key={question} className="button" onClick={() => send(question)}>
            {question}
          </button>
        ))}
      </div>
    </CopilotChat>
  );
}
