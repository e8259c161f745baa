export default { '/api/copilotkit': { target: process.env.RUNTIME_ORIGIN } };
