# A club with HTTPS. docs/hosting.md has the steps.
name: splendor

services:
  splendor:
    build: .
    command:
      - serve
      - --no-browser
      - --host=0.0.0.0
      - --port=7753
      - --log=-
      - --public-url=https://${DOMAIN:?write DOMAIN=your.domain in the file .env}
    environment:
      # No port of this service is published, so every visitor comes through Caddy.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - games:/var/lib/splendor
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  games:
  certificates:
