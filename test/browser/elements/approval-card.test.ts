import { sendKeys } from '@web/test-runner-commands';
import 'axe-core/axe.min.js';
import { expect } from 'chai';
import { html } from 'lit';
import * as z from 'zod';
import { all, buttons, define, mountChat, nextFrame, press, stage, textOf, texts, until } from './harness.js';

declare const axe: typeof import('axe-core');

const email = { to: ['ada@example.com'], subject: 'Offer', body: 'Dear Ada,\nYes.' };
const parameters = z.object({
  to: z.array(z.email()).min(1),
  subject: z.string().refine((text) => text !== 'Spam', 'Choose another subject.'),
  body: z.string(),
});
const call = (id: string) => ({ tool: 'sendEmail', id, args: email });
const responseSchema = { properties: { approved: { type: 'boolean' }, reason: { type: 'string' } } };

async function ask(script: any[], options: object = {}) {
  const { chat, agent } = mountChat(script);
  const sent: unknown[] = [];
  chat.registerFrontendTool({
    name: 'sendEmail',
    parameters,
    title: ({ subject }) => `Send “${subject}”`,
    needsApproval: () => 'This leaves the company.',
    handler: (args) => sent.push(args),
    ...options,
  });
  await chat.send('Hi');
  await chat.updateComplete;
  const field = (label: string) => all(chat, 'label').find((each) => textOf(each).startsWith(label))?.control;
  const resume = async () => (await until(() => agent.requests[1]?.resume))[0]!;
  return { chat, agent, sent, field, resume };
}

describe('the approval card', () => {
  it('shows the title, the reason and the arguments, and approves', async () => {
    const { chat, sent } = await ask([[call('c1')], 'Sent']);
    await until(() =>
      /Send “Offer”.*This leaves the company.*ada@example.com.*Dear Ada/.test(texts(chat, 'card')[0]!),
    );
    expect([buttons(chat, 'Edit'), buttons(chat, 'Always allow')]).to.eql([[], []]);
    await press(chat, 'Approve');
    await until(() => sent.length);
    expect(sent).to.eql([email]);
  });

  it('declines with a reason, and never approves on Enter', async () => {
    const { chat, agent, sent } = await ask([[call('c1')], 'Fine']);
    (await until(() => all(chat, 'form input')[0])).focus();
    await sendKeys({ type: 'Not yet' });
    await sendKeys({ press: 'Enter' });
    await press(chat, 'Decline');
    expect((await until(() => agent.requests[1])).messages.at(-1)!.content).to.match(/declined.*Not yet/);
    await until(() => texts(chat, 'card')[0]!.includes('Declined'));
    expect(sent).to.eql([]);
  });

  it("edits the arguments, and puts the schema's objections at their fields", async () => {
    const { chat, sent, field } = await ask([[call('c1')], 'Sent'], { allowEdit: true });
    const errors = () => all(chat, 'form [role=alert]').map((each) => textOf(each.parentElement));
    await press(chat, 'Edit');
    (await until(() => field('Subject'))).value = 'Spam';
    await press(chat, 'Add');
    await sendKeys({ type: 'bob' });
    await press(chat, 'Approve');
    await until(() => errors().length);
    expect(errors()).to.eql(['To 2 Enter an email address.', 'Subject Choose another subject.']);
    await sendKeys({ type: '@example.com' });
    field('Subject').value = 'Offer 2';
    await press(chat, 'Remove To 1');
    await press(chat, 'Approve');
    await until(() => sent.length);
    expect(sent).to.eql([{ ...email, to: ['bob@example.com'], subject: 'Offer 2' }]);
  });

  it('keeps what an edit did not touch: blank rows, line endings, and what a picker cannot show', async () => {
    const args = {
      lines: ['a', '', 'b'],
      rules: [{ on: true }, { on: false }],
      body: 'a\r\nb',
      at: '10:30:00Z',
    };
    const parameters = z.object({
      lines: z.array(z.string()),
      rules: z.array(z.object({ on: z.boolean() })),
      body: z.string(),
      at: z.string().meta({ format: 'time' }),
    });
    const { chat, sent, field } = await ask([[{ ...call('c1'), args }], 'Sent'], {
      parameters,
      allowEdit: true,
    });
    await press(chat, 'Edit');
    (await until(() => field('Lines 1'))).value = 'x';
    field('On').click();
    await press(chat, 'Approve');
    await until(() => sent.length);
    expect(sent).to.eql([{ ...args, lines: ['x', '', 'b'], rules: [{ on: false }, { on: false }] }]);
  });

  it('shows arguments that the schema has turned into other things than JSON, and paths as they are', async () => {
    const args = { cents: '1200', to: ['ada', 'bob'], files: { 'src/my_file.ts': 'new' } };
    const parameters = z.object({
      cents: z.string().transform(BigInt),
      to: z.array(z.string()).transform((names) => new Set(names)),
      files: z.record(z.string(), z.string()),
    });
    const { chat } = await ask([[{ ...call('c1'), args }]], { parameters });
    expect(textOf(await until(() => all(chat, '.facts')[0]))).to.match(/1200.*ada.*bob.*src\/my_file\.ts/);
  });

  it('keeps a password that the call came with, when an edit is left and taken up again', async () => {
    const parameters = z.object({
      user: z.string(),
      key: z.string().meta({ format: 'password' }).optional(),
    });
    const script = [[{ ...call('c1'), args: { user: 'ada', key: 'k1' } }], 'Sent'];
    const { chat, sent, field } = await ask(script, { parameters, allowEdit: true });
    const { threadId } = chat;
    await press(chat, 'Edit');
    (await until(() => field('User'))).select();
    field('User').focus();
    await sendKeys({ type: 'bob' });
    chat.newThread();
    await until(() => !field('User'));
    chat.threadId = threadId;
    await press(chat, 'Approve');
    await until(() => sent.length);
    expect(sent).to.eql([{ user: 'bob', key: 'k1' }]);
  });

  it('says that a call ran under a grant, and takes that back', async () => {
    const { chat, sent } = await ask([[call('c1')], [call('c2')], 'Sent', [call('c3')]], {
      allowAlways: true,
    });
    await press(chat, 'Always allow');
    await until(() => sent.length === 2 && chat.status === 'idle');
    await chat.updateComplete;
    all(chat, '[part=group]')[0].open = true;
    await press(chat, 'Ask me next time');
    await chat.send('Again');
    expect([chat.status, sent.length]).to.eql(['waiting', 2]);
  });

  it('gives way to an element, which gets `approval`, and stands in for a renderer that throws', async () => {
    const tag = define(class extends HTMLElement {});
    const { chat } = await ask([[call('c1')]], { renderApproval: tag });
    expect((chat.querySelector(tag) as any).approval.title).to.equal('Send “Offer”');
    const broken = await ask([[call('c1')]], { renderApproval: () => expect.fail('Broken') });
    await until(() => buttons(broken.chat, 'Approve').length);
  });

  it("shows a server's own field for the reason and no second one, and sends it on Decline", async () => {
    const interrupt = { reason: 'tool_call', toolCallId: 'c1', responseSchema };
    const { chat, field, resume } = await ask([
      [{ tool: 'charge', id: 'c1', args: { euros: 900 } }, { interrupt }],
      'Fine',
    ]);
    (await until(() => field('Reason'))).focus();
    expect(all(chat, '.question input')).to.have.length(1);
    expect(textOf(all(chat, '.question')[0])).to.match(/charge.*Euros\s*900/);
    await sendKeys({ type: 'Too dear' });
    await sendKeys({ press: 'Enter' });
    await press(chat, 'Decline');
    expect((await resume()).payload).to.eql({ approved: false, reason: 'Too dear' });
    await until(() => texts(chat, 'card').every((text) => text.includes('Declined')));
  });

  it('has nothing that axe finds, in light and dark', async () => {
    const { chat, field } = await ask([[call('c1'), call('c2')]], { allowEdit: true, allowAlways: true });
    chat.style.height = '1200px';
    await press(chat, 'Edit');
    (await until(() => field('Subject'))).value = '';
    await press(chat, 'Approve');
    for (const colorScheme of ['dark', 'light'] as const) {
      stage.style.colorScheme = colorScheme;
      await nextFrame();
      const { violations } = await axe.run(chat);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`)).to.eql([]);
    }
  });
});

describe('a question that is answered while the reply streams', () => {
  it('takes no more input, says so, and shows the answer if the run is then cut', async () => {
    const { chat, agent } = mountChat([[{ tool: 'ask' }, { pause: true }, { disconnect: true }]]);
    chat.registerHumanInTheLoop({
      name: 'ask',
      render: ({ respond }) => html`<button @click=${() => respond?.({ city: 'Oslo' })}>Send</button>`,
    });
    void chat.send('Hi');
    await agent.paused();
    await chat.updateComplete;
    chat.querySelector('button')!.click();
    await until(() => textOf(all(chat, '.call-note')[0]) === 'Answered');
    expect(chat.querySelector('button')!.closest('[inert]')).to.exist;
    agent.resume();
    await until(() => /not sent.*City\s*Oslo/.test(textOf(all(chat, '.call-note')[0])));
  });
});
