import vue from '@vitejs/plugin-vue';

export default { plugins: [vue()], server: { proxy: { '/api/copilotkit': process.env.RUNTIME_ORIGIN } } };
