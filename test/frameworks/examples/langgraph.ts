import { LangGraphAgent } from '@ag-ui/langgraph';
import { CopilotRuntime, createCopilotRuntimeHandler } from '@copilotkit/runtime/v2';

const agent = new LangGraphAgent({ deploymentUrl: process.env.LANGGRAPH_URL!, graphId: 'orderDesk' });
const runtime = new CopilotRuntime({ agents: { default: agent } });
export const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api/copilotkit' });
