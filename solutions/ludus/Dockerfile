# An image for grading on macOS or Windows; docs/install.md says how to use it. It holds every
# solution, so never push it to a public registry.

FROM rust:1.95-slim-bookworm AS build
COPY . /source
RUN cargo install --locked --path /source/solutions/ludus --root /built

FROM rust:1.95-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git swi-prolog-nox \
    && rm -rf /var/lib/apt/lists/*
# Without Landlock, students' code runs as another user. That user must reach the toolchain and the
# cache, but neither `ludus` nor the course, so those two are under /root.
COPY --from=build /built/bin/ludus /root/bin/ludus
ENV LUDUS_CACHE=/var/cache/ludus
RUN chmod 700 /root && /root/bin/ludus prepare
WORKDIR /root/course
ENTRYPOINT ["/root/bin/ludus"]
