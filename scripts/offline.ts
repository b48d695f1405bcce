// The installed app: its manifest and its service worker.
import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const png = (src: string, size: number, purpose = 'any') => ({
  src,
  sizes: `${size}x${size}`,
  type: 'image/png',
  purpose,
});

export const offlineApp = (): PluginOption =>
  VitePWA({
    injectRegister: false,
    includeManifestIcons: false,
    manifest: {
      name: 'Dicelink',
      short_name: 'Dicelink',
      description: 'Dice and card games that friends play from a link.',
      theme_color: '#124b39',
      background_color: '#124b39',
      icons: [png('icon-192.png', 192), png('icon-512.png', 512), png('icon-maskable.png', 512, 'maskable')],
    },
    workbox: {
      globPatterns: ['**/*.{js,html,svg,css,json,wasm}'],
      // A host may answer for this file with its status.
      globIgnores: ['404.html', '.vite/*'],
      navigateFallback: null,
      inlineWorkboxRuntime: true,
      ignoreURLParametersMatching: [/./],
      clientsClaim: true,
      // A page names the site's servers, which change without a release, so it comes from the network if it can.
      // Under these names no request matches the copies from the installation, which are the last resort.
      manifestTransforms: [
        (files) => ({ manifest: files.map((file) => ({ ...file, url: file.url.replace(/\.html$/, '$&?installed') })) }),
      ],
      // Workbox copies these functions into the worker as text.
      runtimeCaching: [
        {
          urlPattern: ({ request }) => request.mode === 'navigate',
          handler: 'NetworkFirst',
          options: {
            cacheName: 'dicelink-pages',
            networkTimeoutSeconds: 2,
            plugins: [
              {
                cacheKeyWillBeUsed: async ({ request }) => request.url.split(/[?#]/)[0].replace(/\/$/, '/index.html'),
                cachedResponseWillBeUsed: async ({ cachedResponse, request }) =>
                  cachedResponse ?? caches.match(request, { ignoreSearch: true }),
              },
            ],
          },
        },
      ],
    },
  });
