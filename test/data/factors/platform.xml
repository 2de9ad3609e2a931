<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <config>
    <prop id="smpi/os" value="0:2us:0.25ns;1024:4e-6:1e-10"/>
    <prop id="smpi/bw-factor" value="65536:0.9;0:0.5"/>
    <!-- <prop id="smpi/or" value="0:9:9"/> -->
    <prop id="smpi/wtime" value="4e-08"/>
  </config>
  <zone id="world" routing="Full">
    <host id="a" speed="1Gf">
      <prop value='0:8us:0' id='smpi/os'></prop>
    </host>
    <host id="b" speed="1Gf"/>
    <link id="wire" bandwidth="100Gbps" latency="1us" sharing_policy="SPLITDUPLEX"/>
    <route src="a" dst="b"><link_ctn id="wire" direction="UP"/></route>
  </zone>
</platform>
