import { createOpenAI } from '@ai-sdk/openai';
import { convertToModelMessages, isStepCount, streamText, tool, toUIMessageStream } from 'ai';
import type { LanguageModel, UIMessage } from 'ai';
import { alertRule, METRICS, metricQuery } from '@/lib/metrics';
import type { User } from '@/lib/users';
import { createAlert, queryMetric } from './analytics';
import { inlineFiles } from './files';
import { MAX_REPLY_MS } from './replies';
import { scriptedModel } from './scripted-model';
import { getSecret } from './secrets';

const INSTRUCTIONS = `You are the analyst of an online shop. Answer briefly, from the tools' figures for 2026.
To draw a bar chart, write a fence with the language "chart" that holds JSON:
{"title": "…", "metric": "revenue", "points": [{"label": "Jan", "value": 1}]}
After a figure, cite its metric as a link such as [Revenue](metric:revenue). The metrics are:
${Object.entries(METRICS)
  .map(([name, { definition }]) => `- ${name}: ${definition}`)
  .join('\n')}`;

function chooseModel(): LanguageModel {
  if (!process.env.OPENAI_API_KEY) return scriptedModel;
  return createOpenAI().chat(process.env.OPENAI_MODEL ?? 'gpt-4.1-mini');
}

function toolsOf(user: User) {
  return {
    queryMetric: tool({
      description: 'Gives a metric for each month or for each region.',
      inputSchema: metricQuery,
      execute: queryMetric,
    }),
    createAlert: tool({
      description: 'Adds an alert to the dashboard of the user.',
      inputSchema: alertRule,
      async execute(rule, { toolCallId }) {
        await createAlert(user.id, toolCallId, rule);
        return { created: true };
      },
    }),
  };
}

/** Runs the model on a thread's messages. It is not given the request's signal, so a reload does not stop it. */
export async function answer(user: User, messages: UIMessage[]) {
  const tools = toolsOf(user);
  const withFiles = await Promise.all(messages.map((message) => inlineFiles(user.id, message)));
  const result = streamText({
    model: chooseModel(),
    instructions: INSTRUCTIONS,
    messages: await convertToModelMessages(withFiles),
    tools,
    toolApproval: { createAlert: 'user-approval' },
    // The signature shows that an approval is for a call that the model really made.
    experimental_toolApprovalSecret: await getSecret('approval'),
    stopWhen: isStepCount(6),
    abortSignal: AbortSignal.timeout(MAX_REPLY_MS),
  });
  // By a reply's id, a page that resumes can tell a new reply from one that it already shows.
  return toUIMessageStream({
    stream: result.stream,
    tools,
    originalMessages: messages,
    generateMessageId: () => crypto.randomUUID(),
  });
}
