FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && npm pack --pack-destination /tmp

FROM node:20-bookworm-slim
# Add the compilers and runners that your projects' commands need.
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git openssh-client slirp4netns \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/packed \
  npm install --global --no-audit --no-fund /packed/onus-*.tgz && npm cache clean --force
RUN install -d -o node -g node -m 700 /var/lib/onus
USER node
ENV ONUS_HOME=/var/lib/onus
VOLUME /var/lib/onus
EXPOSE 3000
ENTRYPOINT ["onus"]
CMD ["serve", "--host", "0.0.0.0"]
