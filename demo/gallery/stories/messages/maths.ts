import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const reply = String.raw`A loan of \(P\) at a monthly rate $r$ is repaid in $n$ equal payments[^annuity]:

\[
M = P \, \frac{r (1 + r)^n}{(1 + r)^n - 1}
\]

So $20,000 over five years at 6% costs $386.66 a month.[^fees]

[^annuity]: This is the formula for an ordinary annuity.
[^fees]: Without fees or insurance.`;

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([reply]);
}
