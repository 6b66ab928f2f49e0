<!-- Logback is here for its MDC. Left to itself it prints every library's debug lines. -->
<configuration>
  <root level="OFF"/>
</configuration>
