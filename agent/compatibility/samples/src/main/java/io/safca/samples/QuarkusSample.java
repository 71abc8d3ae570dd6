package io.safca.samples;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** A blocking resource, for Quarkus REST or RESTEasy Classic. Quarkus's runtime builds it from this source. */
@Path("/")
public class QuarkusSample {
    private final Endpoints endpoints = new Endpoints();

    @POST
    @Path("{path}")
    public Response serve(@PathParam("path") String path) {
        SampleResponse answer = endpoints.serve("/" + path);
        return Response.status(answer.status()).entity(answer.body()).build();
    }
}
