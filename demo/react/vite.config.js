export default { server: { proxy: { '/api/copilotkit': process.env.RUNTIME_ORIGIN } } };
