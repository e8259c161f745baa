/** The words of the built-in interrupt card and its form. */
export const approvalLabels = {
  interrupt: 'The assistant needs your answer to go on.',
  answer: 'Your answer',
  approve: 'Approve',
  decline: 'Decline',
  submit: 'Submit',
  answered: 'Answered',
  expired: 'This request has expired.',
  invalidJson: 'Enter valid JSON.',
};
