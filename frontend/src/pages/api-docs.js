import SwaggerUI from "swagger-ui-dist/swagger-ui-es-bundle.js";
import "swagger-ui-dist/swagger-ui.css";

const domNode = document.querySelector("#api-docs");
SwaggerUI({ domNode, url: domNode.dataset.url, validatorUrl: null, syntaxHighlight: false });
