# From the root of a checkout: docker build -f deploy/docker/Dockerfile -t brokerlab .
FROM maven:3.9-eclipse-temurin-17 AS build
COPY . /source
WORKDIR /source
RUN mvn -B -q clean verify -DskipTests \
    && mkdir /opt/brokerlab \
    && tar -xzf distribution/target/brokerlab-*.tar.gz --strip-components=1 -C /opt/brokerlab

FROM eclipse-temurin:21-jre
RUN useradd --uid 10001 --create-home --home-dir /work brokerlab && install -d -o brokerlab /results
COPY --from=build /opt/brokerlab /opt/brokerlab
ENV PATH=/opt/brokerlab/bin:$PATH
# A number, so that Kubernetes can verify that it is not root.
USER 10001
WORKDIR /work
EXPOSE 8080 8081
CMD ["benchmark", "--help"]
